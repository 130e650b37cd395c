import { Type } from 'typebox';
import type { Bookmark, JsonPiece } from '../../data/graphs/json.ts';
import { dataQuerySchema, graphDataSchema, timeWindowQuery } from '../../model/graphs/data.ts';
import type { GraphExtent } from '../../model/graphs/arrays.ts';
import { route } from '../http/route.ts';
import { mappedGraph } from './mappedGraph.ts';
import { readFile } from './reading.ts';

const index = (description: string, minimum = 0) =>
  Type.Optional(Type.Integer({ minimum, description }));

export const getGraphData = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/graphs/:graph_id/',
  summary: "Get a graph's data as JSON",
  description: 'Values are in SI units, with temperatures in eV and flux in Wb/rad.',
  permission: 'read',
  query: dataQuerySchema,
  response: graphDataSchema,
  async handle({ params, query, reply }, services) {
    const { file, request } = await mappedGraph(services, params);
    const readPiece = (bookmark?: Bookmark): Promise<JsonPiece> =>
      readFile(services, file, 'json', { ...request, query, bookmark }, params.graph_id);
    const first = await readPiece();
    void reply.type('application/json; charset=utf-8');
    let { next } = first;
    if (!next) return first.bytes;
    return services.replies.stream(services.requester, reply, first.bytes, async () => {
      const piece = next && (await readPiece(next));
      next = piece?.next;
      return piece?.bytes;
    });
  },
});

const side = Type.Optional(
  Type.Number({ description: 'A side of the region that is wanted of a map.' }),
);

export const getGraphArrays = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/graphs/:graph_id/arrays/',
  summary: "Get a graph's data as typed arrays",
  description: 'CBOR with all series: a window of a trace, or a run of frames.',
  permission: 'read',
  query: Type.Object({
    ...timeWindowQuery,
    start: index('The first frame.'),
    count: index('How many frames. Fewer are sent where the reply would grow too large.', 1),
    slice: index("The index along a 3D graph's second slider."),
    r_min: side,
    r_max: side,
    z_min: side,
    z_max: side,
    max_nodes: index('A map with more nodes than a square of this side is coarsened.', 2),
  }),
  binary: 'application/cbor',
  async handle({ params, query }, services) {
    const { file, request } = await mappedGraph(services, params);
    return readFile(services, file, 'arrays', { ...request, query }, params.graph_id);
  },
});

const interval = Type.Union([Type.Array(Type.Number(), { minItems: 2, maxItems: 2 }), Type.Null()]);

export const getGraphExtent = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/graphs/:graph_id/extent/',
  summary: 'Get the least and greatest values of a graph over all times',
  permission: 'read',
  response: Type.Unsafe<GraphExtent>(
    Type.Object({ horizontal: interval, vertical: interval, colour: interval }),
  ),
  async handle({ params }, services) {
    const { file, request } = await mappedGraph(services, params);
    return readFile(services, file, 'extent', request, params.graph_id);
  },
});
