import { Menu } from '@mantine/core';
import {
  IconChartDots,
  IconChartHistogram,
  IconCirclesRelation,
  IconGradienter,
  IconPointer,
  IconScissors,
  IconWaveSine,
  type Icon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import {
  hasSlices,
  isMap,
  isProfile,
  kindOf,
  type GraphKind,
} from '../../../model/graphs/kinds.ts';
import type { Card } from '../cards.ts';
import { openDialog, type ToolName } from '../dialogs.ts';

const isTrace = (kind: GraphKind): boolean => kind.drawnAs === 'lines' && !kind.hasFrames;
const isPlainMap = (kind: GraphKind): boolean => isMap(kind) && kind.hasFrames && !hasSlices(kind);

const TOOLS: Record<ToolName, [title: string, icon: Icon, suits: (kind: GraphKind) => boolean]> = {
  spectrogram: ['Spectrogram', IconWaveSine, isTrace],
  spectrum: ['Spectrum', IconChartHistogram, isTrace],
  against: ['Plot against another trace', IconChartDots, isTrace],
  remap: ['Change the coordinate', IconCirclesRelation, isProfile],
  history: ['Map over time', IconGradienter, isProfile],
  at: ['Trace at a point', IconPointer, isProfile],
  cut: ['Cut along a chord or at a point', IconScissors, isPlainMap],
};

export const titleOfTool = (name: ToolName): string => TOOLS[name][0];

/** These items of a card's menu compute another graph from it. */
export function ToolItems({ graph }: { graph: Card }): ReactNode {
  const names = (Object.keys(TOOLS) as ToolName[]).filter((name) => TOOLS[name][2](kindOf(graph)));
  return (
    <>
      {names.length > 0 && <Menu.Divider />}
      {names.map((name) => {
        const [title, ToolIcon] = TOOLS[name];
        return (
          <Menu.Item
            key={name}
            leftSection={<ToolIcon size={16} />}
            onClick={() => openDialog({ name: 'formula', tool: { name, card: graph } })}
          >
            {title}
          </Menu.Item>
        );
      })}
    </>
  );
}
