import sys

from benchmarks import (
    api_server,
    cli,
    dry_run,
    engine,
    fairness,
    house_rules,
    opa,
    queues,
    scale,
    shortage,
    soak,
    watch,
    when,
    why,
)

PARTS = {
    "opa": opa.run,
    "fairness": fairness.run,
    "shortage": shortage.run,
    "api-server": api_server.run,
    "scale": scale.run,
    "queues": queues.run,
    "why": why.run,
    "watch": watch.run,
    "when": when.run,
    "dry-run": dry_run.run,
    "house-rules": house_rules.run,
    "soak": soak.run,
    "cli": cli.run,
    "engine": engine.run,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    raise SystemExit(f"no benchmark called {', '.join(unknown)}; there are: {', '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}", flush=True)
    PARTS[name]()
