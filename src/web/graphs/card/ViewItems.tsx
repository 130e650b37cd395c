import { Menu } from '@mantine/core';
import { IconArrowsMaximize, IconClock, IconFiles } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { isMap, kindOf } from '../../../model/graphs/kinds.ts';
import { isCrossSection, type Card } from '../cards.ts';
import { CheckItem } from '../CheckItem.tsx';
import { OutlineItems } from '../OutlineItems.tsx';
import { canPlay } from '../playback/transport.ts';
import { setTall, useIsTall } from '../settings.ts';
import { useTimelines } from '../view/timelines.ts';
import { showWall } from '../wall/navigation.ts';
import { spreadTimes } from '../wall/timeline.ts';

/** These items of a card's menu give it more of the screen. */
export function ViewItems({ graph, fileCount }: { graph: Card; fileCount: number }): ReactNode {
  const isTall = useIsTall(graph.id);
  const timeline = useTimelines((timelines) => timelines[graph.id]);
  const cardIds = [graph.id];
  return (
    <>
      <Menu.Divider />
      <Menu.Item
        leftSection={<IconArrowsMaximize size={16} />}
        onClick={() => showWall({ cardIds })}
      >
        Enlarge
      </Menu.Item>
      {fileCount > 1 && (
        <Menu.Item
          leftSection={<IconFiles size={16} />}
          onClick={() => showWall({ cardIds, byFile: true })}
        >
          Panel for each file
        </Menu.Item>
      )}
      {canPlay(timeline) && (
        <Menu.Item
          leftSection={<IconClock size={16} />}
          onClick={() => showWall({ cardIds, times: spreadTimes(timeline) })}
        >
          Panels at several times
        </Menu.Item>
      )}
      <CheckItem label="Tall card" checked={isTall} onChange={(tall) => setTall(graph.id, tall)} />
      {isMap(kindOf(graph)) && isCrossSection(graph) && <OutlineItems />}
    </>
  );
}
