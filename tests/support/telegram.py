"""What Telegram would give to a Mini App."""

import hashlib
import hmac
import json
import time
from urllib.parse import quote, urlencode

BOT_TOKEN = "4242:a-bot_of-the-tests"


def token_file(folder):
    (path := folder / "telegram-token").write_text(BOT_TOKEN)
    return path


def launch(user_id=7_000_000_001, name="Аня", age=0, bot_token=BOT_TOKEN, **more):
    user = json.dumps({"id": user_id, "first_name": name})
    fields = {"user": user, "auth_date": int(time.time()) - age, "signature": "c2ln"} | more
    key = hmac.new(b"WebAppData", bot_token.encode(), hashlib.sha256).digest()
    signed = "\n".join(sorted(f"{name}={value}" for name, value in fields.items()))
    fields["hash"] = hmac.new(key, signed.encode(), hashlib.sha256).hexdigest()
    return urlencode(fields, quote_via=quote)
