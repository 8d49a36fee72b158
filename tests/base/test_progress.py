import subprocess
import sys

import nbformat
import numpy  # noqa: F401 (its threads are what is limited)
import pytest
from nbclient import NotebookClient
from threadpoolctl import threadpool_info, threadpool_limits

from goosekit.base.progress import Job, finish

LATE_WORK = """
import goosekit.base.progress as progress
progress.BAR_DELAY = -1
progress.finish((share for share in [0.5]), "Counting")
"""


def test_no_bar_goes_into_a_pipe():
    done = subprocess.run([sys.executable, "-c", LATE_WORK], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_notebook_has_a_bar_on_standard_output():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(LATE_WORK)])
    NotebookClient(notebook).execute()
    assert "Counting" in "".join(output.text for output in notebook.cells[0].outputs)
    assert {output.name for output in notebook.cells[0].outputs} == {"stdout"}


def threads():
    pools = (pool for pool in threadpool_info() if "numpy" in pool["filepath"])
    return {pool["num_threads"] for pool in pools}


def in_slices(work):
    job = Job(work)
    list(job.in_slices())
    return job.found


@pytest.mark.parametrize(
    "do", [lambda work: finish(work(), ""), lambda work: Job(work).result(), in_slices]
)
def test_long_work_keeps_to_one_thread_and_gives_the_others_back(do):
    def work():
        yield 0.5
        return threads()

    with threadpool_limits(2):
        if threads() != {2}:
            pytest.skip("This NumPy has no threads of its own.")
        assert do(work) == {1}
        assert threads() == {2}
