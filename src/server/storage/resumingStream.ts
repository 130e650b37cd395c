import { Readable } from 'node:stream';

/**
 * Reads a download to its end over as many connections as that takes. A client that pauses leaves the
 * connection to the store idle, and then either end closes it.
 *
 * @param open Requests the content, starting at a byte offset.
 */
export async function resumingStream(
  open: (offset: number) => Promise<Readable>,
): Promise<Readable> {
  // An error that comes while nothing reads is thrown by the next read.
  const connect = async (offset: number): Promise<Readable> =>
    (await open(offset)).on('error', () => {});
  let body = await connect(0);

  async function* chunks(): AsyncGenerator<Buffer> {
    let offset = 0;
    let resumedAt: number | undefined;
    for (;;) {
      try {
        for await (const chunk of body as AsyncIterable<Buffer>) {
          offset += chunk.length;
          yield chunk;
        }
        return;
      } catch (error) {
        if (stream.destroyed || offset === resumedAt) throw error;
        resumedAt = offset;
        body = await connect(offset);
      }
    }
  }

  const stream = Readable.from(chunks(), { objectMode: false });
  return stream.once('close', () => body.destroy());
}
