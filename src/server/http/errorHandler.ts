import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { isUnstorableValue } from '../db/database.ts';
import { outageOf } from '../outage.ts';
import { ApiError, invalid, refusal, unreadableBody } from './errors.ts';

const CODE_BY_STATUS: Record<number, string> = {
  404: 'not_found',
  413: 'too_large',
  415: 'unsupported_media_type',
};

function toApiError(error: FastifyError): ApiError {
  if (error instanceof ApiError) return error;
  if (error.code === 'FST_ERR_CTP_INVALID_JSON_BODY') return unreadableBody();
  if (isUnstorableValue(error)) {
    return invalid(null, 'The request holds a NUL character or a number that is too large.');
  }
  const outage = outageOf(error);
  if (outage?.code === 'storage_full') return refusal(507, outage.code, outage.message);
  if (outage) return refusal(503, outage.code, outage.message, { 'retry-after': '5' });
  const status = error.statusCode ?? 500;
  if (status >= 400 && status < 500) {
    return refusal(status, CODE_BY_STATUS[status] ?? 'bad_request', error.message);
  }
  return refusal(500, 'error', 'The server failed to handle the request.');
}

export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { status, body, headers } = toApiError(error);
  if (status >= 500) request.log.error({ err: error, req: request }, 'Request failed');
  void reply.status(status).headers(headers).type('application/json; charset=utf-8').send(body);
}
