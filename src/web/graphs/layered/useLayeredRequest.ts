import { useMemo } from 'react';
import { findTemplate } from '../../../model/graphs/catalogue.ts';
import { COMPANION_GRAPHS, type LayeredRequest } from '../../../plot/layered/picture.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { plottedFiles } from '../view/plottedFiles.ts';
import { useView } from '../view/store.ts';
import type { SpecReader } from '../view/useCardSpec.ts';
import { parseLevels } from './levels.ts';
import type { LabelledFile } from '../fileLabels.ts';

interface Choices {
  time?: number;
  playing: boolean;
  levelsText: string;
  solid: boolean;
  /** The one file to show. Without it, all of the card's files are shown. */
  fileId?: string;
}

export function useLayeredRequest(
  readSpec: SpecReader,
  files: LabelledFile[],
  { time, playing, levelsText, solid, fileId }: Choices,
): LayeredRequest {
  const workspaceId = useWorkspace().id;
  const adjustments = useView((state) => state.adjustments);
  return useMemo(() => {
    const spec = readSpec();
    const plotted = spec.files.filter((file) => (fileId ?? file.fileId) === file.fileId);
    const companions = COMPANION_GRAPHS.map((key) => [
      key,
      plottedFiles(workspaceId, findTemplate(key)!, files, adjustments).filter((file) =>
        plotted.some((own) => own.fileId === file.fileId),
      ),
    ]);
    return {
      spec: { ...spec, files: plotted, time, playing },
      companions: Object.fromEntries(companions),
      normalisedLevels: parseLevels(levelsText).levels,
      solid,
    };
  }, [readSpec, workspaceId, files, adjustments, time, playing, levelsText, solid, fileId]);
}
