import importlib
import sys

for name in sys.argv[1:] or ["gold", "widgets"]:
    importlib.import_module(f"tools.bench.{name}").main()
