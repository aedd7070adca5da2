# Build from the repository's root: docker build -f docker/Dockerfile -t attnio .
FROM python:3.12-slim AS build

# Which build of torch to install: cpu, or a CUDA version such as cu130.
ARG TORCH_BACKEND=cpu
RUN pip install --no-cache-dir "uv>=0.9,<1" && python -m venv /opt/attnio
ENV VIRTUAL_ENV=/opt/attnio UV_TORCH_BACKEND=$TORCH_BACKEND UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source

# The dependencies come first, so that a change to the code doesn't download torch again.
COPY pyproject.toml ./
RUN uv pip install --requirements pyproject.toml --extra rdf
COPY . .
RUN uv pip install --no-deps .

FROM python:3.12-slim

RUN useradd --uid 10001 --create-home attnio && install -d -o attnio -g attnio /data
COPY --from=build /opt/attnio /opt/attnio
ENV PATH=/opt/attnio/bin:$PATH ATTNIO_HOME=/data/home HF_HOME=/data/huggingface PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The first start downloads the base model.
HEALTHCHECK --interval=10s --timeout=8s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz', timeout=6)"]
CMD ["attnio", "serve", "--host", "0.0.0.0", "--port", "8000"]
