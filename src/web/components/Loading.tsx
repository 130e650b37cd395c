import { Center, Loader } from '@mantine/core';
import type { ReactNode } from 'react';

export function Loading({ height = '60vh' }: { height?: number | string }): ReactNode {
  return (
    <Center h={height} role="status" aria-label="Loading">
      <Loader />
    </Center>
  );
}
