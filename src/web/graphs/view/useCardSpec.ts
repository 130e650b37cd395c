import { useComputedColorScheme } from '@mantine/core';
import { useCallback, useMemo } from 'react';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { CardSpec } from '../../../plot/card/request.ts';
import { useGraphSettings } from '../../plots/useGraphSettings.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { hasGraph, isOnCard, type Card } from '../cards.ts';
import { conventionNotes } from './conventions.ts';
import { outlineSources } from './outlineSources.ts';
import { plottedFiles } from './plottedFiles.ts';
import { cardView, isPlaying, useView } from './store.ts';
import type { LabelledFile } from '../fileLabels.ts';

/**
 * Returns what a card should show at this instant. Fields that have not changed keep their
 * identity.
 */
export type SpecReader = () => CardSpec;

/** Returns the function that makes a card's reader. It changes only when the readers would. */
export function useSpecReaders(files: LabelledFile[]): (graph: Card) => SpecReader {
  const workspaceId = useWorkspace().id;
  const settings = useGraphSettings();
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const adjustments = useView((state) => state.adjustments);
  return useCallback(
    (graph) => {
      const plotted = plottedFiles(workspaceId, graph, files, adjustments);
      const shown = files.filter((file) => isOnCard(graph, file));
      const notes = conventionNotes(graph, shown, files);
      const elsewhere = files.filter((file) => hasGraph(file, graph) && !shown.includes(file));
      const outlines = outlineSources(graph, settings, (source) =>
        plottedFiles(workspaceId, source, files, adjustments),
      );
      return () => {
        const state = useView.getState();
        const playing = kindOf(graph).hasFrames && isPlaying(state, graph.id, settings);
        const referenceId = graph.fileId ? undefined : state.referenceId;
        return {
          ...cardView(state, graph),
          graph,
          files: plotted,
          referenceId,
          hasReferenceElsewhere: elsewhere.some(({ id }) => id === referenceId),
          notes,
          outlines,
          playing,
          settings,
          scheme,
        };
      };
    },
    [workspaceId, files, adjustments, settings, scheme],
  );
}

export function useCardSpec(graph: Card, files: LabelledFile[]): SpecReader {
  const readerOf = useSpecReaders(files);
  return useMemo(() => readerOf(graph), [readerOf, graph]);
}
