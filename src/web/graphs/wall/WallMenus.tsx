import { Button, Menu } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconLayoutGrid } from '@tabler/icons-react';
import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { isMap, kindOf } from '../../../model/graphs/kinds.ts';
import type { Timeline } from '../../../plot/card/request.ts';
import { MAX_COLUMNS } from '../../../plot/wall/grid.ts';
import type { Card } from '../cards.ts';
import { CheckItem } from '../CheckItem.tsx';
import { OutlineItems } from '../OutlineItems.tsx';
import { canPlay } from '../playback/transport.ts';
import { pauseAll, useView } from '../view/store.ts';
import { changeWall } from './navigation.ts';
import { spreadTimes } from './timeline.ts';
import classes from './wall.module.css';

const idsOf = (cards: Card[]): string[] => cards.map(({ id }) => id);

export function CardsMenu({ cards, available }: { cards: Card[]; available: Card[] }): ReactNode {
  const choose = (chosen: Card[]): void => changeWall({ cardIds: idsOf(chosen) });
  const maps = available.filter((card) => isMap(kindOf(card)));
  return (
    <Menu position="top-end" closeOnItemClick={false}>
      <Menu.Target>
        <Button size="xs" variant="default" leftSection={<IconLayoutGrid size={14} />}>
          Cards
        </Button>
      </Menu.Target>
      <Menu.Dropdown className={classes.menu}>
        <Menu.Item disabled={maps.length === 0} onClick={() => choose(maps)}>
          All maps
        </Menu.Item>
        <Menu.Item disabled={cards.length < 2} onClick={() => choose([cards[0]])}>
          Only the first
        </Menu.Item>
        <Menu.Divider />
        {available.map((card) => (
          <CheckItem
            key={card.id}
            label={card.name}
            checked={cards.includes(card)}
            disabled={cards.length === 1 && cards[0] === card}
            onChange={(on) => choose(on ? [...cards, card] : cards.filter((each) => each !== card))}
          />
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function LayoutMenu({
  fileCount,
  timeline,
}: {
  fileCount: number;
  timeline?: Timeline;
}): ReactNode {
  const { columns, byFile, times, keepsColours } = useView((state) => state.wall) ?? {};
  return (
    <Menu position="top-end">
      <Menu.Target>
        <Button size="xs" variant="default" leftSection={<IconAdjustmentsHorizontal size={14} />}>
          Panels
        </Button>
      </Menu.Target>
      <Menu.Dropdown className={classes.menu}>
        <CheckItem
          label="Panel for each file"
          checked={!!byFile}
          disabled={fileCount < 2 && !byFile}
          onChange={(on) => changeWall({ byFile: on })}
        />
        <CheckItem
          label="Panels at several times"
          checked={!!times}
          disabled={!times && !canPlay(timeline)}
          onChange={(on) => {
            pauseAll();
            changeWall({ times: on ? spreadTimes(timeline!) : undefined });
          }}
        />
        <CheckItem
          label="Share color ranges"
          checked={!keepsColours}
          onChange={(on) => changeWall({ keepsColours: !on })}
        />
        <OutlineItems />
        <Menu.Divider />
        {[undefined, ...range(1, MAX_COLUMNS + 1)].map((count) => (
          <CheckItem
            key={count ?? 0}
            role="menuitemradio"
            label={count ? `${count} ${count === 1 ? 'column' : 'columns'}` : 'Columns to fit'}
            checked={count === columns}
            onChange={() => changeWall({ columns: count })}
          />
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
