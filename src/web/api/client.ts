import { EXPECTED_USER_HEADER } from '../../model/accountRules.ts';
import type { ErrorBody, ErrorItem } from '../../model/api/errors.ts';

/** A refusal by the server. `status` is 0 when the server could not be reached. */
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

export type CallOptions = Pick<RequestInit, 'signal' | 'keepalive'> & {
  headers?: Record<string, string>;
};

/** Sends `body` as JSON. It throws an `ApiError` unless the server answers with success. */
export async function send(
  method: string,
  url: string,
  body: unknown,
  { signal, keepalive, headers: moreHeaders }: CallOptions = {},
): Promise<Response> {
  const headers = {
    ...(expectedUserId && { [EXPECTED_USER_HEADER]: expectedUserId }),
    ...(body !== undefined && { 'content-type': 'application/json' }),
    ...moreHeaders,
  };
  const request = { method, headers, body: JSON.stringify(body), signal, keepalive };
  const response = await fetch(url, request).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => null));
  return response;
}
