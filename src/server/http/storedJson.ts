import type { FastifyReply } from 'fastify';

/** Answers `fields` and one more that is JSON text already, without parsing what may be large. */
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
