FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
# Building the wheel builds the bundle too, with a Node that stays in this stage.
RUN python -m venv /opt/hexfront \
 && /opt/hexfront/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim
RUN useradd --system --uid 10001 --user-group hexfront \
 && install --directory --owner hexfront --group hexfront --mode 700 /data
COPY --from=build /opt/hexfront /opt/hexfront
ENV PATH=/opt/hexfront/bin:$PATH HEXFRONT_DATA_DIR=/data
USER hexfront
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["hexfront", "serve", "--host", "0.0.0.0"]
