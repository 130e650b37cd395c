import { Type, type Static } from 'typebox';
import { text } from '../../model/api/fields.ts';
import { MAX_GRAPH_ID_LENGTH } from '../../model/formula/address.ts';
import type { Region } from '../../model/graphs/arrays.ts';
import {
  MAX_FRAMES_PER_WINDOW,
  MAX_WINDOWS_PER_REQUEST,
  padded,
  STRIDES,
  WINDOW_HEADER_BYTES,
  type Strides,
} from '../../model/maps/overview.ts';
import { mappedGraph } from '../graphs/mappedGraph.ts';
import { readFile } from '../graphs/reading.ts';
import { ApiError } from '../http/errors.ts';
import { route } from '../http/route.ts';
import type { CallServices } from '../services.ts';

const MAX_WINDOW_BYTES = 4 * 2 ** 20;

const numbers = (item: Type.TSchema, length: number, description: string) =>
  Type.Array(item, { minItems: length, maxItems: length, description });

const windowSchema = Type.Object({
  file_id: text(200),
  graph_id: text(MAX_GRAPH_ID_LENGTH),
  start: Type.Integer({ minimum: 0, maximum: 2 ** 31 }),
  count: Type.Integer({ minimum: 1, maximum: MAX_FRAMES_PER_WINDOW }),
  strides: Type.Unsafe<Strides>(
    numbers(Type.Enum(STRIDES), 2, 'How many cells become one, along R and Z.'),
  ),
  slice: Type.Optional(Type.Integer({ minimum: 0, maximum: 2 ** 31 })),
  region: Type.Optional(
    Type.Unsafe<Region>(numbers(Type.Number(), 4, 'The least and greatest R, then Z.')),
  ),
});

async function recordsOf(
  services: CallServices,
  workspace_id: string,
  { file_id, graph_id, ...query }: Static<typeof windowSchema>,
): Promise<Uint8Array> {
  const { file, request } = await mappedGraph(services, { workspace_id, file_id, graph_id });
  const { start, count, strides, slice, region } = query;
  const overview = { file, ...request, strides, slice };
  // The builder opens one file at a time.
  const stored =
    region || request.computed?.other
      ? undefined
      : await services.overviews.read(overview, start, count, MAX_WINDOW_BYTES);
  return (
    stored ?? (await readFile(services, file, 'overview', { ...request, query }, graph_id)).records
  );
}

function header(status: number, length: number): Uint8Array {
  const bytes = Buffer.alloc(WINDOW_HEADER_BYTES);
  bytes.writeUInt32LE(status, 0);
  bytes.writeUInt32LE(length, 4);
  return bytes;
}

/** A window that is refused does not stop the others. Its message is padded with spaces. */
function refused(error: unknown): Uint8Array[] {
  if (!(error instanceof ApiError)) throw error;
  const message = Buffer.alloc(padded(Buffer.byteLength(error.message)), ' ');
  message.write(error.message);
  return [header(error.status, message.length), message];
}

export const getOverviews = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/overviews/',
  summary: 'Get frames of many maps at a lower resolution',
  description: 'The app plays from these. They are not exact, and their binary form may change.',
  permission: 'read',
  worksOnFullDisk: true,
  body: Type.Array(windowSchema, { maxItems: MAX_WINDOWS_PER_REQUEST }),
  binary: 'application/octet-stream',
  status: 200,
  async handle({ workspace, body, reply }, services) {
    const { replies, requester } = services;
    await replies.waitForRoom(requester);
    const windows = [...body];
    const pieces: Uint8Array[] = [];
    return replies.stream(requester, reply, new Uint8Array(), async () => {
      const window = pieces.length === 0 ? windows.shift() : undefined;
      if (window) {
        const found = recordsOf(services, workspace.id, window);
        pieces.push(
          ...(await found.then((records) => [header(200, records.length), records], refused)),
        );
      }
      return pieces.shift();
    });
  },
});
