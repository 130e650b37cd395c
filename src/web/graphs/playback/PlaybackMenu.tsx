import { Button, Kbd, Menu } from '@mantine/core';
import { IconGauge, IconRepeat } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatQuantity } from '../../../plot/axis/quantity.ts';
import { CheckItem } from '../CheckItem.tsx';
import { useView } from '../view/store.ts';
import { clearLoop, type Transport } from './transport.ts';

/** Each speed is the time of the data that passes in one second of play [s]. */
const SPEEDS = [10, 2, 1, 0.5, 0.25, 0.1, 0.01, 1e-3, 1e-4, 1e-5];

function speedName(speed: number | undefined): string {
  if (speed === undefined) return 'Every frame';
  if (speed === 1) return 'Real time';
  return speed >= 0.01 ? `${speed} × real time` : `${formatQuantity(speed, 's')} a second`;
}

export function SpeedMenu(): ReactNode {
  const chosen = useView((state) => state.speed);
  return (
    <Menu>
      <Menu.Target>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconGauge size={14} />}
          aria-label={`Speed: ${speedName(chosen)}`}
        >
          {speedName(chosen)}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {[undefined, ...SPEEDS].map((speed) => (
          <CheckItem
            key={speed ?? 0}
            role="menuitemradio"
            label={speedName(speed)}
            checked={speed === chosen}
            onChange={() => useView.setState({ speed })}
          />
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function LoopMenu({ transport }: { transport: () => Transport | undefined }): ReactNode {
  const loop = useView((state) => state.loop);
  const range = loop?.map((end) => formatQuantity(end, '')).join(' to ');
  const item = (label: string, key: string, action: () => void, disabled = false): ReactNode => (
    <Menu.Item rightSection={<Kbd size="xs">{key}</Kbd>} disabled={disabled} onClick={action}>
      {label}
    </Menu.Item>
  );
  return (
    <Menu>
      <Menu.Target>
        <Button
          size="xs"
          variant={loop ? 'light' : 'default'}
          leftSection={<IconRepeat size={14} />}
        >
          Loop {range}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {item('Start the loop at this frame', '[', () => transport()?.markLoop('start'))}
        {item('End the loop at this frame', ']', () => transport()?.markLoop('end'))}
        {item('Loop over all frames', '\\', clearLoop, !loop)}
        <Menu.Divider />
        {item('Previous frame', ',', () => transport()?.step(-1))}
        {item('Next frame', '.', () => transport()?.step(1))}
      </Menu.Dropdown>
    </Menu>
  );
}
