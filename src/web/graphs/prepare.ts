/** Gets the Graphs page ready while the user is still choosing a file. */
import type { Frame } from '../../model/graphs/arrays.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { GraphSettings } from '../../model/graphs/settings.ts';
import { NO_FILE, type CardRequest } from '../../plot/card/request.ts';
import { queryClient } from '../api/queryClient.ts';
import { plotWorker } from '../plots/worker.ts';
import { customGraphsQuery, graphTemplatesQuery } from './queries.ts';

const UNIT_AXIS = Float64Array.of(0, 1);
const SAMPLES: Record<string, Frame> = {
  MEP: { kind: 'map', r: UNIT_AXIS, z: UNIT_AXIS, values: Float32Array.of(0, 1, 1, 2), offset: 0 },
  TE: { kind: 'lines', series: [{ name: '', x: UNIT_AXIS, y: UNIT_AXIS }] },
};

/** Drawing a map and a line once starts WebGL and compiles both shaders. */
async function warmUp(settings: GraphSettings): Promise<void> {
  const requests = Object.entries(SAMPLES).map(([key, frame]): CardRequest => ({
    id: `warming ${key}`,
    graph: findTemplate(key)!,
    files: [NO_FILE],
    arrays: { kind: 'frames', axes: {}, frameCount: 1, start: 0, frames: [frame] },
    settings,
    scheme: 'light',
    playing: false,
    width: 200,
    height: 150,
    ratio: 1,
  }));
  await plotWorker().paint(requests);
  for (const { id } of requests) void plotWorker().release(id);
}

let warming: Promise<void> | undefined;

export async function prepareGraphs(workspaceId: string, settings: GraphSettings): Promise<void> {
  await Promise.all([
    import('./GraphsPage.tsx'),
    queryClient.prefetchQuery(graphTemplatesQuery),
    queryClient.prefetchQuery(customGraphsQuery(workspaceId)),
    (warming ??= warmUp(settings)),
  ]);
}
