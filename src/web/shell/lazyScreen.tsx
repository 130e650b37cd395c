import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Loading } from '../components/Loading.tsx';

/**
 * Loads a screen on demand. React's `lazy` is not used, because Suspense shows its fallback for 300
 * ms however soon the code arrives.
 */
export function lazyScreen(load: () => Promise<{ default: ComponentType }>): ComponentType {
  let loaded: { default: ComponentType } | undefined;
  return function LazyScreen(): ReactNode {
    const [screen, setScreen] = useState(loaded);
    const [error, setError] = useState<Error>();
    useEffect(() => void load().then((module) => setScreen((loaded = module)), setError), []);
    if (error) throw error;
    return screen ? <screen.default /> : <Loading />;
  };
}
