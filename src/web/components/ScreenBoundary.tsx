import { Component, Suspense, type ReactNode } from 'react';
import { LoadFailure } from './LoadFailure.tsx';
import { Loading } from './Loading.tsx';

/** Stands in for a screen while its code loads, and when that code fails. */
export class ScreenBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    return (
      <LoadFailure
        title="This page could not be shown"
        error={error}
        onRetry={() => location.reload()}
      />
    );
  }
}
