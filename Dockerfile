FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/hangman UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /src
# The dependencies come first, so that a change to the game does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra redis --extra ssh --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra redis --extra ssh --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data hangman && install -d -o hangman -g hangman /data
COPY --from=build /opt/hangman /opt/hangman
# A container's own address is of no use on the LAN, so it is not announced.
ENV PATH=/opt/hangman/bin:$PATH HANGMAN_STORE=/data/hangman.db HANGMAN_NO_ANNOUNCE=1 PORT=8765
USER 10001
WORKDIR /data
VOLUME /data
# 2222 is for `hangman gateway`, which lets people in by ssh.
EXPOSE 8765 2222
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
  CMD ["python", "-c", "import os, urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:%s/healthz' % (os.getenv('HANGMAN_PORT') or os.getenv('PORT') or 8765))"]
CMD ["hangman-server"]
