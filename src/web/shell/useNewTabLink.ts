import { useRouter } from 'wouter';

/** The attributes of a link that opens a path of the present workspace in a new tab. */
export function useNewTabLink(path: string): { href: string; target: string } {
  return { href: useRouter().base + path, target: '_blank' };
}
