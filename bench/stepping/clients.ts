import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';

/** Posts JSON over one open connection. */
export interface Client {
  post(path: string, body: string): Promise<{ timing: string; body: string }>;
  close(): void;
}

/** Uses Node's own HTTP client, whose time counts as it would in a controller. */
export function libraryClient(url: string, key: string): Client {
  const agent = new Agent({ keepAlive: true });
  const headers = { 'x-api-key': key, 'content-type': 'application/json' };
  return {
    async post(path, body) {
      const sent = request(url + path, { method: 'POST', agent, headers }).end(body);
      const [response] = (await once(sent, 'response')) as IncomingMessage[];
      const chunks: Buffer[] = [];
      await once(
        response.on('data', (chunk: Buffer) => chunks.push(chunk)),
        'end',
      );
      return {
        timing: String(response.headers['server-timing']),
        body: Buffer.concat(chunks).toString(),
      };
    },
    close: () => agent.destroy(),
  };
}

/** Sends the same requests without an HTTP library, so only the server and the network are timed. */
export function socketClient(url: string, key: string): Client {
  const { hostname, port, host } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding(
    'latin1',
  );
  const headers = `host: ${host}\r\nx-api-key: ${key}\r\ncontent-type: application/json\r\n`;
  return {
    async post(path, body) {
      socket.write(
        `POST ${path} HTTP/1.1\r\n${headers}content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
      );
      for (let text = ''; ;) {
        text += (await once(socket, 'data'))[0];
        const [head, answer = ''] = text.split('\r\n\r\n');
        const header = (name: string): string | undefined =>
          new RegExp(`${name}: (.*)`).exec(head)?.[1];
        if (answer.length === Number(header('content-length')))
          return { timing: header('server-timing') ?? '', body: answer };
      }
    },
    close: () => socket.destroy(),
  };
}
