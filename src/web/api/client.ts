import { EXPECTED_USER_HEADER } from '../../model/accountRules.ts';
import type { ErrorBody, ErrorItem } from '../../model/api/errors.ts';

/** The server's refusal. `status` is 0 when it could not be reached. */
export class ApiError extends Error {
  readonly status: number;
  readonly type: ErrorBody['type'];
  readonly errors: ErrorItem[];

  constructor(status: number, body?: Partial<ErrorBody> | null) {
    const errors = body?.errors ?? [];
    const unexplained = status
      ? `The server answered with status ${status}.`
      : 'The server cannot be reached. Check your connection.';
    super(errors.map(({ detail }) => detail).join(' ') || unexplained);
    this.status = status;
    this.type = body?.type ?? 'server_error';
    this.errors = errors;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

export type Query = Record<string, string | number | boolean | null | undefined>;

/** The full address of a path below `/api`. It works in workers too. */
export function apiUrl(path: string, query: Query = {}): string {
  const url = new URL(`/api${path}`, location.origin);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
  }
  return url.href;
}

let expectedUserId: string | undefined;

/**
 * All tabs share one cookie, so another tab can replace the sign-in under this one. Each call says
 * whom this tab shows, and the server takes it as signed out if the cookie is someone else's.
 */
export function expectUser(id: string | undefined): void {
  expectedUserId = id;
}

export function expectedUser(): string | undefined {
  return expectedUserId;
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
type Transport = Pick<RequestInit, 'signal' | 'keepalive'>;

type Call = { query?: Query; body?: unknown; headers?: Record<string, string> } & Transport;

/** Sends JSON, and gives the whole response. Throws `ApiError`. */
export async function send(
  method: Method,
  path: string,
  { query, body, ...transport }: Call = {},
): Promise<Response> {
  const headers = {
    ...(expectedUserId && { [EXPECTED_USER_HEADER]: expectedUserId }),
    ...(body !== undefined && { 'content-type': 'application/json' }),
    ...transport.headers,
  };
  const content = { headers, body: JSON.stringify(body) };
  const response = await fetch(apiUrl(path, query), { method, ...transport, ...content }).catch(
    (error: unknown) => {
      throw transport.signal?.aborted ? error : new ApiError(0);
    },
  );
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => null));
  return response;
}

/** Sends and receives JSON. Throws `ApiError`. */
export async function request<Answer>(method: Method, path: string, call?: Call): Promise<Answer> {
  const response = await send(method, path, call);
  return response.status === 204 ? (undefined as Answer) : response.json();
}

export function requireParameters(call: string, parameters: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(parameters)) {
    if (value === undefined || value === null) {
      throw new Error(`Required parameter ${name} was null or undefined when calling ${call}`);
    }
  }
}

/**
 * Makes the function for one call. Of its parameters, those named in `path` go there, `body` is
 * sent as JSON and the rest form the query. Those of the path and of `required` must be given.
 */
export function endpoint<Answer, Parameters extends object | void = void>(
  name: string,
  method: Method,
  path: string,
  required: string[] = [],
): (parameters: Parameters, transport?: Transport) => Promise<Answer> {
  return async (parameters, transport) => {
    const given: Record<string, unknown> = { ...parameters };
    const filledPath = path.replaceAll(/:(\w+)/g, (_, key: string) => {
      const value = given[key] as string;
      requireParameters(name, { [key]: value });
      delete given[key];
      return encodeURIComponent(value);
    });
    for (const key of required) requireParameters(name, { [key]: given[key] });
    const { body, ...query } = given;
    const { signal, keepalive } = transport ?? {};
    return request(method, filledPath, { query: query as Query, body, signal, keepalive });
  };
}
