"""`everwhile invite`."""

import json

from everwhile.cli.admin import DEFAULT, Server, fail


def invite(name: str, /, *, server: Server = DEFAULT) -> None:
    """Keep a name for a new player, and get their single-use code. Needs EVERWHILE_ADMIN_TOKEN."""
    answer = server.ask("/invitations", {"name": name})
    if not answer["ok"]:
        fail(answer["error"])
    name, code = answer["name"], answer["code"]
    print(
        json.dumps(answer)
        if server.as_json
        else f"Within 7 days {name} can give the code {code} on the play page, or type:\n"
        f"  recover {name} {code} NEW-PASSPHRASE"
    )
