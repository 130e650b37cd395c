# A cluster on one machine. See docs/cluster.md.
x-separatrix: &separatrix
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

x-stores: &stores
  DATABASE_URL: postgres://separatrix:${POSTGRES_PASSWORD:?}@postgres/separatrix
  SEPARATRIX_S3_BUCKET: separatrix
  SEPARATRIX_S3_ENDPOINT: http://s3:8333
  AWS_ACCESS_KEY_ID: separatrix
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}

services:
  server:
    <<: *separatrix
    environment:
      <<: *stores
      SEPARATRIX_SIMULATION_THREADS: '0'
    ports: ['127.0.0.1:8080:8080', '127.0.0.1:8081:8081']

  worker:
    <<: *separatrix
    command: worker
    environment: *stores

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: separatrix
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ['rows:/var/lib/postgresql/data']
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U separatrix
      interval: 2s
      retries: 30

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command:
      server -s3 -dir=/data -ip=s3 -volume.max=0 -master.volumeSizeLimitMB=1024
      -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: separatrix
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
    volumes: ['files:/data']

  bucket:
    image: chrislusf/seaweedfs:4.18
    depends_on: [s3]
    entrypoint: [sh, -c]
    command:
      - until printf 's3.bucket.create -name separatrix\n' | weed shell -master=s3:9333; echo
        s3.bucket.list | weed shell -master=s3:9333 | grep -q separatrix; do sleep 2; done

volumes:
  rows:
  files:
