FROM python:3.12-slim AS build
RUN python -m venv /opt/gamenight
COPY requirements/run.txt /tmp/run.txt
RUN /opt/gamenight/bin/pip install --no-cache-dir --require-hashes -r /tmp/run.txt
COPY . /src
RUN /opt/gamenight/bin/pip install --no-cache-dir --no-deps --no-build-isolation /src

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home gamenight \
    && install -d -o gamenight -g gamenight -m 700 /data
COPY --from=build /opt/gamenight /opt/gamenight
ENV PATH=/opt/gamenight/bin:$PATH GAMENIGHT_DATA_DIR=/data PYTHONUNBUFFERED=1
USER gamenight
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=2m CMD ["gamenight", "health"]
ENTRYPOINT ["gamenight"]
CMD ["run"]
