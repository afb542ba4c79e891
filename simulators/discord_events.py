"""Discord's rules for scheduled events, of which simcord has few, and one that is out of date."""

from datetime import datetime
from unittest.mock import patch

from simcord.backend.errors import BackendError, invalid_form_body
from simcord.http.router import RequestContext

MOST_EVENTS = 100
_SCHEDULED, _ACTIVE = 1, 2
_GUILD_ONLY, _EXTERNAL = 2, 3


def without_simcords_permission_check():
    """simcord wants Manage Events for everything. The checks below take its place."""
    require = RequestContext.require_guild_permissions

    def require_others(context, guild_id, *names):
        require(context, guild_id, *(name for name in names if name != "manage_events"))

    return patch.object(RequestContext, "require_guild_permissions", require_others)


def check_create(backend, guild_id, body):
    backend.require_permissions(guild_id, backend.bot_user.id, None, "create_events")
    events = backend.get_guild(guild_id).scheduled_events.values()
    if sum(event.status in (_SCHEDULED, _ACTIVE) for event in events) >= MOST_EVENTS:
        raise BackendError(400, 30038, "Maximum number of uncompleted guild scheduled events")
    location = (body.get("entity_metadata") or {}).get("location", "")
    start, end = body["scheduled_start_time"], body.get("scheduled_end_time")
    faults = {
        "name": not 1 <= len(body["name"]) <= 100,
        "description": len(body.get("description") or "") > 1000,
        "location": len(location) > 100,
        "privacy_level": body.get("privacy_level") != _GUILD_ONLY,
        "channel_id": body["entity_type"] == _EXTERNAL and body.get("channel_id"),
        "scheduled_start_time": datetime.fromisoformat(start) <= backend.clock.now(),
        "scheduled_end_time": end and datetime.fromisoformat(end) <= datetime.fromisoformat(start),
    }
    if wrong := [field for field, is_wrong in faults.items() if is_wrong]:
        raise invalid_form_body(", ".join(wrong))


def check_change(backend, guild_id, event_id):
    """Create Events is enough to edit or delete one's own event."""
    bot_id = backend.bot_user.id
    try:
        backend.require_permissions(guild_id, bot_id, None, "manage_events")
    except BackendError:
        if backend.get_scheduled_event(guild_id, event_id).creator_id != bot_id:
            raise
        backend.require_permissions(guild_id, bot_id, None, "create_events")
