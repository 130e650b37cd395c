FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit --no-fund && npm run build && npm prune --omit=dev

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV HOST=0.0.0.0 SEPARATRIX_DATA_DIR=/data
VOLUME /data
# The app and the notebook.
EXPOSE 8080 8081
ENTRYPOINT ["node", "bin/separatrix.js"]
CMD ["serve"]
