"""Times pyoracc on a JSON list of [dialect, text] from standard input.

Prints the CPU seconds for each text, or null where pyoracc refuses it. Its parser is
built once, which its own AtfFile does not do, so that only parsing is timed.
"""

import importlib
import json
import logging
import sys
import time


def main() -> None:
    log = logging.getLogger("quiet")
    log.disabled = True
    tools = {}
    for dialect, name in (("cdli", "AtfCDLI"), ("oracc", "AtfOracc")):
        lex = importlib.import_module(f"pyoracc.atf.{dialect}.atflex")
        yacc = importlib.import_module(f"pyoracc.atf.{dialect}.atfyacc")
        lexer = getattr(lex, f"{name}Lexer")(debug=0, skipinvalid=False, log=log).lexer
        tools[dialect] = lexer, getattr(yacc, f"{name}Parser")(debug=0, log=log).parser
    seconds: list[float | None] = []
    for dialect, text in json.load(sys.stdin):
        lexer, parser = tools[dialect]
        fresh = lexer.clone()
        fresh.lexstatestack = []
        start = time.process_time()
        try:
            parser.parse(text + "\n", lexer=fresh)
            seconds.append(time.process_time() - start)
        except Exception:  # noqa: BLE001 - it refuses a text with all kinds of exception.
            seconds.append(None)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
