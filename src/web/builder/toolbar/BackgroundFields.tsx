import { FileInput, Input, SimpleGrid, Slider } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { NumberField } from '../../components/fields/NumberField.tsx';
import type { Background } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';

const DEFAULTS = { opacity: 0.5, centre: { x: 300, y: 300 }, width: 500 };
/** The largest texture that every WebGL implementation in use takes. */
const MAX_PIXELS = 8192;

async function faultOf(file: File): Promise<string | undefined> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return `${file.name} cannot be read as a PNG, JPEG or WebP image.`;
  const side = Math.max(bitmap.width, bitmap.height);
  bitmap.close();
  return side > MAX_PIXELS ? `${file.name} has more than ${MAX_PIXELS} pixels a side.` : undefined;
}

export function BackgroundFields(): ReactNode {
  const editor = useEditor();
  const background = useEditorState((state) => state.background);
  const [error, setError] = useState<string>();

  async function choose(file: File | null): Promise<void> {
    const fault = file ? await faultOf(file) : undefined;
    setError(fault);
    if (!fault)
      editor.setState({ background: file ? { ...DEFAULTS, ...background, file } : undefined });
  }

  const change = (changes: Partial<Background>): void =>
    editor.setState({ background: { ...background!, ...changes } });
  const { centre, width, opacity } = background ?? DEFAULTS;
  const disabled = !background;
  return (
    <>
      <FileInput
        size="xs"
        label="Image"
        placeholder="A drawing to trace"
        accept="image/png,image/jpeg,image/webp"
        clearable
        clearButtonProps={{ 'aria-label': 'Remove image' }}
        value={background?.file ?? null}
        error={error}
        onChange={(file) => void choose(file)}
      />
      <SimpleGrid cols={3} spacing="sm">
        <NumberField
          size="xs"
          label="Center R"
          unit="mm"
          disabled={disabled}
          value={centre.x}
          onChange={(x) => change({ centre: { ...centre, x } })}
        />
        <NumberField
          size="xs"
          label="Center Z"
          unit="mm"
          disabled={disabled}
          value={centre.y}
          onChange={(y) => change({ centre: { ...centre, y } })}
        />
        <NumberField
          size="xs"
          label="Width"
          unit="mm"
          disabled={disabled}
          min={1}
          value={width}
          onChange={(value) => change({ width: value })}
        />
      </SimpleGrid>
      <Input.Wrapper size="xs" label="Opacity" labelElement="div">
        <Slider
          size="sm"
          thumbLabel="Opacity"
          min={0}
          max={1}
          step={0.05}
          disabled={disabled}
          value={opacity}
          onChange={(value) => change({ opacity: value })}
        />
      </Input.Wrapper>
    </>
  );
}
