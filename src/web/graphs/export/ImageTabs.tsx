import { Group, SimpleGrid, Stack, Tabs, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { DASHES, type DashType } from '../../../plot/figure/style.ts';
import { fieldsOf, type ImageTabProps } from './binding.ts';
import { ColourField, NumberField, OptionField, Toggle } from './fields.tsx';
import { SeriesTab } from './SeriesTab.tsx';

const SIDE = { min: 100, max: 10_000, suffix: ' px' };
const FONT_SIZE = { min: 1, max: 100 };
const MARGIN = { min: 0, max: 2000, suffix: ' px' };
const TEX_HINT = 'TeX goes between dollar signs, as in $\\beta_p$. Texts are for this export only.';

function LabelInput({
  label,
  name,
  placeholder,
  texts,
  onTexts,
}: ImageTabProps & {
  label: string;
  name: 'title' | 'x' | 'y' | 'value';
  placeholder?: string;
}): ReactNode {
  return (
    <TextInput
      label={label}
      placeholder={placeholder}
      value={texts[name] ?? ''}
      onChange={(event) => onTexts({ ...texts, [name]: event.currentTarget.value })}
    />
  );
}

function SizeTab(props: ImageTabProps): ReactNode {
  const { image, change } = props;
  const resize = (side: 'width' | 'height', other: 'width' | 'height') => (length: number) =>
    change((state) => {
      if (state.lockAspectRatio)
        state[other] = Math.min(
          Math.max(Math.round((state[other] * length) / state[side]), SIDE.min),
          SIDE.max,
        );
      state[side] = length;
    });
  return (
    <>
      <Group grow align="flex-start">
        <NumberField
          label="Width"
          {...SIDE}
          value={image.width}
          onChange={resize('width', 'height')}
        />
        <NumberField
          label="Height"
          {...SIDE}
          value={image.height}
          onChange={resize('height', 'width')}
        />
      </Group>
      <Toggle label="Lock aspect ratio" {...fieldsOf(props, (state) => state)('lockAspectRatio')} />
      <NumberField
        label="Scale"
        min={0.1}
        max={4}
        step={0.1}
        {...fieldsOf(props, (state) => state)('scale')}
      />
      <Text size="xs" c="dimmed">
        The image will be {Math.round(image.width * image.scale)} ×{' '}
        {Math.round(image.height * image.scale)} px. Scale enlarges text and lines with it.
      </Text>
    </>
  );
}

function CanvasTab(props: ImageTabProps): ReactNode {
  return (
    <SimpleGrid cols={2}>
      <ColourField
        label="Background color"
        {...fieldsOf(props, (state) => state.background)('color')}
      />
      <ColourField label="Font color" {...fieldsOf(props, (state) => state.font)('color')} />
      {(['top', 'bottom', 'left', 'right'] as const).map((side) => (
        <NumberField
          key={side}
          label={`Margin ${side}`}
          {...MARGIN}
          {...fieldsOf(props, (state) => state.margin)(side)}
        />
      ))}
      <NumberField
        label="Font size"
        {...FONT_SIZE}
        {...fieldsOf(props, (state) => state.font)('size')}
      />
    </SimpleGrid>
  );
}

function TitleTab(props: ImageTabProps): ReactNode {
  return (
    <>
      <Toggle label="Show title" {...fieldsOf(props, (state) => state.title)('show')} />
      <LabelInput {...props} label="Title text" name="title" placeholder={props.title} />
      <Group grow align="flex-start">
        <NumberField
          label="Title font size"
          {...FONT_SIZE}
          {...fieldsOf(props, (state) => state.title.font)('size')}
        />
        <NumberField
          label="Room for the title"
          {...MARGIN}
          {...fieldsOf(props, (state) => state.margin)('titleTopBuffer')}
        />
      </Group>
      <Text size="xs" c="dimmed">
        {TEX_HINT}
      </Text>
    </>
  );
}

function GridTab(props: ImageTabProps): ReactNode {
  return (
    <>
      <Toggle label="Vertical lines" {...fieldsOf(props, (state) => state.grid)('vertical')} />
      <Toggle label="Horizontal lines" {...fieldsOf(props, (state) => state.grid)('horizontal')} />
      <Group grow>
        <ColourField label="Grid color" {...fieldsOf(props, (state) => state.grid)('color')} />
        <OptionField
          label="Dash type"
          options={Object.keys(DASHES) as DashType[]}
          {...fieldsOf(props, (state) => state.grid)('dashType')}
        />
      </Group>
    </>
  );
}

function AxesTab(props: ImageTabProps): ReactNode {
  const { defaults } = props;
  return (
    <>
      <LabelInput {...props} label="X axis label" name="x" placeholder={defaults?.x} />
      <LabelInput {...props} label="Y axis label" name="y" placeholder={defaults?.y} />
      {defaults?.value !== undefined && (
        <LabelInput {...props} label="Color bar label" name="value" placeholder={defaults.value} />
      )}
      <Text size="xs" c="dimmed">
        The unit is added for you. {TEX_HINT}
      </Text>
    </>
  );
}

const TABS = Object.entries({
  Size: SizeTab,
  Canvas: CanvasTab,
  Title: TitleTab,
  Series: SeriesTab,
  Grid: GridTab,
  Axes: AxesTab,
});

export function ImageTabs(props: ImageTabProps): ReactNode {
  return (
    <Tabs defaultValue="Size" keepMounted={false}>
      <Tabs.List grow mb="md">
        {TABS.map(([name]) => (
          <Tabs.Tab key={name} value={name} px="sm">
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {TABS.map(([name, Tab]) => (
        <Tabs.Panel key={name} value={name}>
          <Stack>
            <Tab {...props} />
          </Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
