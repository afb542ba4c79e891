"""The least that discord.py needs to be told."""

import time
from itertools import count

BOT_ID = 1000
TOKEN = "MTAwMA.loopback.token"
PERMISSIONS = str(309777779712)
_DISCORD_EPOCH_MS = 1420070400000
_ids = count()


def snowflake():
    """It holds the time, from which discord.py works out when a token expires."""
    return (int(time.time() * 1000) - _DISCORD_EPOCH_MS << 22) + next(_ids) % (1 << 22)


def user(user_id):
    return {"id": str(user_id), "username": f"u{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": None, "flags": 0}


def channel(channel_id, guild_id):
    ids = {"id": str(channel_id), "guild_id": str(guild_id)}
    return {**ids, "type": 0, "name": "games", "position": 0, "permission_overwrites": []}


def guild(guild_id, channel_ids):
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 2,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [channel(channel_id, guild_id) for channel_id in channel_ids],
    }


def application():
    texts = dict.fromkeys(("name", "description", "verify_key"), "gamenight")
    switches = {"bot_public": True, "bot_require_code_grant": False, "flags": 0, "icon": None}
    return {"id": str(BOT_ID), "owner": user(1), **texts, **switches}


def message(channel_id, body):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "content": body.get("content") or "",
        "components": body.get("components", []),
        "flags": body.get("flags", 0),
        "type": 0,
        "edited_timestamp": None,
        **{key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")},
        **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
    }


def thread(thread_id, parent_id, guild_id):
    when = "2027-01-01T00:00:00+00:00"
    return channel(thread_id, guild_id) | {
        "type": 11,
        "parent_id": str(parent_id),
        "owner_id": str(BOT_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": when,
        },
    }


def interaction(kind, data, user_id, channel_id, guild_id, pressed):
    where = {"user": user(user_id), "channel": {"id": str(channel_id), "type": 1}}
    if guild_id:
        where = {
            "guild_id": str(guild_id),
            "channel": channel(channel_id, guild_id),
            "member": member(user_id) | {"permissions": PERMISSIONS},
        }
    return {
        "id": str(snowflake()),
        "application_id": str(BOT_ID),
        "token": f"{channel_id}-{snowflake()}",
        "version": 1,
        "type": kind,
        "data": data,
        **where,
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10**7,
        **({"message": pressed} if pressed else {}),
    }
