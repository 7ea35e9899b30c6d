FROM python:3.11-slim
COPY pyproject.toml README.md LICENSE /codeferry/
COPY src /codeferry/src
RUN pip install --no-cache-dir '/codeferry[cluster]' && useradd --create-home ferry
USER ferry
WORKDIR /home/ferry
