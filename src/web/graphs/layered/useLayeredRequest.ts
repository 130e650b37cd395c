import { useMemo } from 'react';
import { findTemplate } from '../../../model/graphs/catalogue.ts';
import { COMPANION_GRAPHS, type LayeredRequest } from '../../../plot/layered/picture.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { sourcesOf } from '../view/sources.ts';
import { useView } from '../view/store.ts';
import type { SpecReader } from '../view/useCardSpec.ts';
import { parseLevels } from './levels.ts';
import type { LabelledFile } from '../fileLabels.ts';

interface Choices {
  time?: number;
  playing: boolean;
  levelsText: string;
  solid: boolean;
  /** All of the card's files if left out. */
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
    const sources = spec.sources.filter((source) => (fileId ?? source.fileId) === source.fileId);
    const companions = COMPANION_GRAPHS.map((key) => [
      key,
      sourcesOf(workspaceId, findTemplate(key)!, files, adjustments).filter((source) =>
        sources.some((own) => own.fileId === source.fileId),
      ),
    ]);
    return {
      spec: { ...spec, sources, time, playing },
      companions: Object.fromEntries(companions),
      normalisedLevels: parseLevels(levelsText).levels,
      solid,
    };
  }, [readSpec, workspaceId, files, adjustments, time, playing, levelsText, solid, fileId]);
}
