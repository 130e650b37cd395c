import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { request } from 'node:http';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import type { User } from '../../src/model/api/accounts.ts';
import type { DataFile } from '../../src/model/api/files.ts';

export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed JSON, or a Buffer for any other content. */
  body: ReturnType<typeof JSON.parse>;
}

export const PASSWORD = 'correct horse battery';

/** Calls the API over HTTP, and keeps its cookie as a browser would. Paths are below `/api`. */
export class Client {
  readonly url: string;
  readonly headers: Record<string, string>;

  constructor(url: string, headers: Record<string, string> = {}) {
    this.url = url;
    this.headers = { ...headers };
  }

  async send(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Answer> {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        ...(isJson && { 'content-type': 'application/json' }),
        ...this.headers,
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    });
    for (const cookie of response.headers.getSetCookie())
      this.headers.cookie = cookie.split(';')[0];
    const bytes = Buffer.from(await response.arrayBuffer());
    const answersJson = response.headers.get('content-type')?.includes('json') && bytes.length > 0;
    return {
      status: response.status,
      headers: response.headers,
      body: answersJson ? JSON.parse(bytes.toString()) : bytes,
    };
  }

  get = (path: string, headers?: Record<string, string>): Promise<Answer> =>
    this.send('GET', path, undefined, headers);
  post = (path: string, body?: unknown): Promise<Answer> => this.send('POST', path, body);
  put = (path: string, body: unknown): Promise<Answer> => this.send('PUT', path, body);
  patch = (path: string, body: unknown): Promise<Answer> => this.send('PATCH', path, body);
  delete = (path: string): Promise<Answer> => this.send('DELETE', path);
}

/** The body of an answer that had to succeed. */
export async function succeed(call: Promise<Answer>): Promise<Answer['body']> {
  const { status, body } = await call;
  if (status >= 300) throw new Error(`The server answered ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** @param content A path on disk, or the bytes. */
export async function uploadForm(
  content: string | Uint8Array,
  name = typeof content === 'string' ? basename(content) : 'shot.h5',
  fields: Record<string, string> = {},
): Promise<FormData> {
  const form = new FormData();
  const blob =
    typeof content === 'string' ? await openAsBlob(content) : new Blob([content as BlobPart]);
  form.set('original_file', blob, name);
  for (const [field, value] of Object.entries({ device_name: 'default', ...fields })) {
    form.set(field, value);
  }
  return form;
}

/** A signed-in user with their first workspace. */
export class Account extends Client {
  user!: User;
  workspaceId!: string;

  /** `/workspaces/<id>` */
  get workspace(): string {
    return `/workspaces/${this.workspaceId}`;
  }

  async tryUpload(...form: Parameters<typeof uploadForm>): Promise<Answer> {
    return this.post(`${this.workspace}/files/`, await uploadForm(...form));
  }

  upload(...form: Parameters<typeof uploadForm>): Promise<DataFile> {
    return succeed(this.tryUpload(...form));
  }

  async invite(role: string): Promise<string> {
    return (await succeed(this.post(`${this.workspace}/collaborators/invitees/`, { role }))).token;
  }

  /** Makes `guest` a member of this account's workspace. */
  async admit(guest: Client, role: string): Promise<void> {
    await succeed(guest.post(`/workspaces/collaborators/verify/?token=${await this.invite(role)}`));
  }
}

export function registrationForm(details: object = {}): Record<string, string> {
  const email = `${randomUUID().slice(0, 8)}@example.org`;
  return { email, password: PASSWORD, first_name: 'Test', last_name: 'User', ...details };
}

export async function register(url: string, details: object = {}): Promise<Account> {
  const account = new Account(url);
  account.user = await succeed(account.post('/auth/user/', registrationForm(details)));
  account.workspaceId = (await succeed(account.get('/workspaces/')))[0].id;
  return account;
}

/**
 * Connects to `url` itself, with headers that fetch would not send, such as another Host. The body
 * is held back by its last byte until `finish` is called.
 */
export function rawRequest(
  url: string,
  method: string,
  headers: Record<string, string>,
  body = Buffer.alloc(0),
) {
  const call = request(url, {
    method,
    agent: false,
    headers: { 'content-length': body.length, ...headers },
  });
  const answer = once(call, 'response').then(async ([response]) => ({
    status: response.statusCode as number,
    text: await text(response),
  }));
  call.write(body.subarray(0, -1));
  return {
    call,
    finish() {
      call.end(body.subarray(-1));
      return answer;
    },
  };
}
