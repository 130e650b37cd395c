import { flipsSign } from '../../../model/graphs/catalogue.ts';
import type { PlottedFile } from '../../../plot/card/request.ts';
import { getGraphData } from '../../api/graphs.ts';
import { dataIdOf, isOnCard, type Card } from '../cards.ts';
import { reversedToMatch } from './conventions.ts';
import type { View } from './store.ts';
import type { LabelledFile } from '../fileLabels.ts';

/** Describes each of the selected files that is mapped to a graph, for the plot worker. */
export function plottedFiles(
  workspaceId: string,
  graph: Card,
  files: LabelledFile[],
  adjustments: View['adjustments'],
): PlottedFile[] {
  return files.flatMap((file, position) => {
    if (!isOnCard(graph, file)) return [];
    const { shift = 0, flip = false } = adjustments[file.id] ?? {};
    return {
      fileId: file.id,
      fileName: file.label,
      url: getGraphData.url({
        workspace_id: workspaceId,
        file_id: file.id,
        graph_id: dataIdOf(graph),
      }),
      version: file.last_update_time,
      flags: file.flags,
      position,
      shift,
      flip: flipsSign(graph) && flip !== Boolean(reversedToMatch(file, graph, files)),
    };
  });
}
