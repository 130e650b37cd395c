import { readFileSync } from 'node:fs';
import { request, type ClientRequest, type IncomingMessage } from 'node:http';
import type { Answer, Client } from './serverClient.ts';
import { PROGRAM, startBuiltServer, type ServerProcess } from './serverProcess.ts';

/**
 * The built server, which on Linux dies if its data segments pass `capGiB`. An idle one has
 * reserved 1.1 GiB of that, and uses little of it. `prefix` is a command that runs the server.
 */
export function startCappedServer(
  env: Record<string, string> = {},
  { prefix = [] as string[], capGiB = 2 } = {},
): Promise<ServerProcess> {
  const cap = process.platform === 'linux' ? ['prlimit', `--data=${capGiB * 2 ** 30}`] : [];
  return startBuiltServer(env, [...prefix, ...cap, process.execPath, PROGRAM, 'serve']);
}

/** The most memory that the process has had at once, in MiB. Only Linux records it. */
export function peakMiB({ pid }: ServerProcess): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;
}

/** The bytes that the process has read from files and sockets. Only Linux records them. */
export function bytesRead({ pid }: ServerProcess): number {
  return Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))![1]);
}

export const faultOf = ({ status, body }: Pick<Answer, 'status' | 'body'>): string =>
  `${status} ${body.errors?.[0].code}`;

/** Sends JSON that is text already, or a stream of it. */
export async function sendText(
  client: Client,
  method: string,
  path: string,
  body: string | Blob | ReadableStream,
): Promise<Pick<Answer, 'status' | 'body'>> {
  const response = await fetch(`${client.url}/api${path}`, {
    method,
    headers: { ...client.headers, 'content-type': 'application/json' },
    body,
    duplex: 'half',
  } as RequestInit);
  return { status: response.status, body: await response.json() };
}

/** A GET on a connection of its own, whose reply stays unread until someone reads `response`. */
export function startRequest(client: Client, path: string) {
  const call: ClientRequest = request(`${client.url}/api${path}`, {
    headers: client.headers,
    agent: false,
  });
  const response = new Promise<IncomingMessage | undefined>((resolve) => {
    call.on('response', (message) => resolve(message.on('error', () => {})));
    call.on('error', () => resolve(undefined));
  });
  call.end();
  return { response, close: () => void call.destroy() };
}
