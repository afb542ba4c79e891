"""Scheduled game nights: where each is held, who hosts it and whom it reminds."""

from typing import NamedTuple

from storage.database import Database


class NightPlan(NamedTuple):
    """A scheduled night. Its time is in the timer whose subject is its id."""

    id: int
    channel_id: int
    role_id: int | None
    event_id: int | None
    """Discord's scheduled event for the next night."""
    host_id: int | None
    """None once the host has erased their data."""


class NightPlanStore:
    """Stores every server's scheduled nights."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, guild_id: int, channel_id: int, role_id: int | None, host_id: int
    ) -> NightPlan:
        async with self._database.transaction() as connection:
            ((plan_id,),) = await connection.execute_fetchall(
                "INSERT INTO night_plans (guild_id, channel_id, role_id) VALUES (?, ?, ?)"
                " RETURNING id",
                (guild_id, channel_id, role_id),
            )
            sql = "INSERT INTO night_plan_hosts VALUES (?, ?)"
            await connection.execute(sql, (plan_id, host_id))
        return NightPlan(plan_id, channel_id, role_id, None, host_id)

    async def of_server(self, guild_id: int) -> dict[int, NightPlan]:
        rows = await self._database.run(
            "SELECT id, channel_id, role_id, event_id, person_id FROM night_plans"
            " LEFT JOIN night_plan_hosts ON plan_id = id WHERE guild_id = ?",
            guild_id,
        )
        return {row["id"]: NightPlan(*row) for row in rows}

    async def set_event(self, plan_id: int, event_id: int | None) -> bool:
        """Returns False if the night has been cancelled in the meantime."""
        sql = "UPDATE night_plans SET event_id = ? WHERE id = ? RETURNING 1"
        return bool(await self._database.run(sql, event_id, plan_id))

    async def remove(self, plan_id: int) -> bool:
        """Returns False if it was already gone."""
        sql = "DELETE FROM night_plans WHERE id = ? RETURNING 1"
        return bool(await self._database.run(sql, plan_id))
