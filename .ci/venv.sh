# Sourced from the repository's root. Activates .venv, and first makes it if it is missing or out of date.
# PYTHON names the interpreter for a new one.

requirements=crates/flipdeck-py/requirements-dev.txt
if ! cmp -s "$requirements" .venv/requirements.txt; then
    python=${PYTHON:-$(command -v python3 || command -v python || echo python3)}
    "$python" -c 'import sys; sys.exit("Python 3.10 or later is needed" if sys.version_info < (3, 10) else 0)'
    "$python" -m venv --clear .venv
    is_new=1
fi
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PWD/.venv/Scripts:$PATH"
# maturin refuses to choose between two active environments.
unset CONDA_PREFIX
if [ -n "${is_new:-}" ]; then
    python -m pip install --quiet --no-compile --disable-pip-version-check --requirement "$requirements"
    cp "$requirements" .venv/requirements.txt
fi
