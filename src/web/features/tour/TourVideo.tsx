import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { fetchFile } from '../../api/client.ts';
import { Loaded } from '../../ui/Loaded.tsx';

/** Fetches the whole video once per visit. It is small, it needs the session token, and a local copy allows seeking. */
async function fetchTour(): Promise<string[]> {
  return (await Promise.all([fetchFile(documentRoutes.video, {}), fetchFile(documentRoutes.captions, {})])).map(
    (file) => URL.createObjectURL(file),
  );
}

export function TourVideo(): ReactNode {
  const tour = useQuery({
    queryKey: [undefined, 'tour'],
    queryFn: fetchTour,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: Number.POSITIVE_INFINITY,
  });
  return (
    <div style={{ aspectRatio: '16 / 10' }}>
      <Loaded query={tour}>
        {([video, captions]) => (
          <video
            src={video}
            controls
            aria-label="A tour of the portal"
            style={{ width: '100%', height: '100%', borderRadius: 8, border: '1px solid var(--line)' }}
          >
            <track kind="captions" src={captions} srcLang="en" label="English" default />
          </video>
        )}
      </Loaded>
    </div>
  );
}
