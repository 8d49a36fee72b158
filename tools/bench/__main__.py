import importlib
import sys

for name in sys.argv[1:] or ["peers", "presets", "chains", "gold", "widgets", "loading"]:
    importlib.import_module(f"tools.bench.{name}").main()
