import { Checkbox, ColorSwatch, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Scheme } from '../../../plot/colours.ts';
import { LAYER_NAMES, type LayeredPicture, type LayerId } from '../../../plot/layered/picture.ts';
import { APPEARANCE } from './appearance.ts';

export const LAYER_IDS = Object.keys(LAYER_NAMES) as LayerId[];

interface LayerPanelProps {
  picture?: LayeredPicture;
  /** The layers that have something to show. */
  present: LayerId[];
  hidden: LayerId[];
  onHidden: (hidden: LayerId[]) => void;
  scheme: Scheme;
}

export function LayerPanel({
  picture,
  present,
  hidden,
  onHidden,
  scheme,
}: LayerPanelProps): ReactNode {
  const key = picture?.key;
  const ids: LayerId[] = picture?.isCrossSection === false ? ['contours'] : LAYER_IDS;
  return (
    <Stack gap="sm" role="group" aria-label="Layers">
      {ids.map((id) => (
        <Group key={id} justify="space-between" wrap="nowrap">
          <Checkbox
            label={LAYER_NAMES[id]}
            checked={!hidden.includes(id)}
            onChange={(event) =>
              onHidden(
                event.currentTarget.checked
                  ? hidden.filter((other) => other !== id)
                  : [...hidden, id],
              )
            }
          />
          {picture && !present.includes(id) ? (
            <Text size="xs" c="dimmed">
              none
            </Text>
          ) : (
            id !== 'contours' && (
              <ColorSwatch color={APPEARANCE[id][scheme]} size={12} withShadow={false} />
            )
          )}
        </Group>
      ))}
      {key && (
        <div>
          <div
            style={{
              height: 8,
              marginTop: 8,
              borderRadius: 2,
              background: `linear-gradient(to right, ${key.colours.join()})`,
            }}
          />
          <Group justify="space-between" gap={4} mt={4} fz="xs">
            <span>{key.from}</span>
            <b>{key.label}</b>
            <span>{key.to}</span>
          </Group>
        </div>
      )}
    </Stack>
  );
}
