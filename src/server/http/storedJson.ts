import type { FastifyReply } from 'fastify';

/**
 * Builds a JSON reply from `fields` and one more field, `name`, whose value is JSON text already.
 * That text can be large, and is not parsed.
 */
export function withStoredJson(
  reply: FastifyReply,
  fields: object,
  name: string,
  json: string,
): Uint8Array {
  const head = `${JSON.stringify(fields).slice(0, -1)},"${name}":`;
  // Joining the texts first would copy the large one.
  const bytes = Buffer.allocUnsafe(Buffer.byteLength(head) + Buffer.byteLength(json) + 1);
  bytes.write(json, bytes.write(head));
  bytes.write('}', bytes.length - 1);
  void reply.type('application/json; charset=utf-8');
  return bytes;
}
