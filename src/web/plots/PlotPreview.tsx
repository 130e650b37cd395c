import { Box, Center, Text, useComputedColorScheme } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import type { GraphArrays } from '../../model/graphs/arrays.ts';
import { isMap, kindOf } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { NO_FILE } from '../../plot/card/request.ts';
import { useGraphSettings } from './useGraphSettings.ts';
import type { Zoom } from './gestures.ts';
import { PlotSurface } from './PlotSurface.tsx';

const FILES = [NO_FILE];

interface PlotPreviewProps {
  graph: GraphTemplate;
  arrays: GraphArrays;
  height: number;
  logX?: boolean;
}

/** Plots data that the page already has. Of a graph with frames, it shows the first. */
export function PlotPreview({ graph, arrays, height, logX }: PlotPreviewProps): ReactNode {
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const preferred = useGraphSettings();
  // A map has one signal, which its colour bar names.
  const needsLegend = !isMap(kindOf(graph));
  const settings = useMemo(
    () => ({
      ...preferred,
      legend: preferred.legend && needsLegend,
      legendLabelContent: 'signal' as const,
      axesLabels: true,
    }),
    [preferred, needsLegend],
  );
  const [zoom, setZoom] = useState<Zoom & { of: GraphArrays }>();
  const [error, setError] = useState<string>();
  const { x, y } = zoom?.of === arrays ? zoom : ({} as Zoom);
  return (
    <Box pos="relative" h={height} mx="xs">
      {error ? (
        <Center h="100%">
          <Text size="sm">{error}</Text>
        </Center>
      ) : (
        <PlotSurface
          label={`Preview of ${graph.name}`}
          spec={() => ({
            graph,
            arrays,
            files: FILES,
            playing: false,
            settings,
            scheme,
            x,
            y,
            logX,
          })}
          onZoom={(next) => setZoom(next && { x, y, ...next, of: arrays })}
          onError={setError}
        />
      )}
    </Box>
  );
}
