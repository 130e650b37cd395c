import type { ErrorBody, ErrorItem } from '../../model/api/errors.ts';

/** A refusal that a handler throws. Its details reach the caller, so they are written for users. */
export class ApiError extends Error {
  readonly status: number;
  readonly body: ErrorBody;
  readonly headers: Record<string, string>;

  constructor(status: number, body: ErrorBody, headers: Record<string, string> = {}) {
    super(body.errors.map(({ detail }) => detail).join(' '));
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export function refusal(
  status: number,
  code: string,
  detail: string,
  headers?: Record<string, string>,
): ApiError {
  const type = status >= 500 ? 'server_error' : 'client_error';
  return new ApiError(status, { type, errors: [{ code, detail, attr: null }] }, headers);
}

export function validationError(errors: ErrorItem[]): ApiError {
  return new ApiError(400, { type: 'validation_error', errors });
}

export function invalid(attr: string | null, detail: string, code = 'invalid'): ApiError {
  return validationError([{ code, detail, attr }]);
}

export function unreadableBody(): ApiError {
  return invalid(null, 'The request body is not valid JSON.', 'parse_error');
}

/** @param subject What was looked for, with a capital, such as `File`. */
export function notFound(subject: string): ApiError {
  return refusal(404, 'not_found', `${subject} not found.`);
}
