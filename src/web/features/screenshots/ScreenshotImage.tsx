import { Loader, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type CSSProperties, type ReactNode, useEffect, useState } from 'react';
import { type ShownScreenshot, screenshotReviewRoutes, screenshotRoutes } from '../../../contract/screenshots.ts';
import { fetchFile } from '../../api/client.ts';

export interface ScreenshotProps {
  screenshot: ShownScreenshot;
  asReviewer?: boolean | undefined;
}

export function fetchScreenshot({ screenshot: { id, flagged }, asReviewer }: ScreenshotProps): Promise<Blob> {
  const { file } = asReviewer ? screenshotReviewRoutes : screenshotRoutes;
  return fetchFile(file, { params: { id }, query: flagged ? { acknowledged: 'true' } : {} });
}

function useObjectUrl(blob: Blob | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!blob) return;
    const created = URL.createObjectURL(blob);
    setUrl(created);
    return () => URL.revokeObjectURL(created);
  }, [blob]);
  return url;
}

/** The image is fetched with the sign-in, because a token must never appear in a URL. A flagged one is never fetched. */
export function ScreenshotImage({
  alt,
  style,
  ...props
}: ScreenshotProps & { alt: string; style?: CSSProperties }): ReactNode {
  const { data, error } = useQuery({
    queryKey: [undefined, 'screenshot', props.screenshot.id],
    queryFn: () => fetchScreenshot(props),
    enabled: !props.screenshot.flagged,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const url = useObjectUrl(data);
  const [isDamaged, setDamaged] = useState(false);
  if (error || isDamaged)
    return (
      <Text component="span" size="xs" c="dimmed" p="xs">
        {isDamaged ? 'This image is damaged, and cannot be shown.' : 'This image could not be loaded.'}
      </Text>
    );
  if (!url) return <Loader size="sm" color="var(--accent)" data-loading-state />;
  return <img src={url} alt={alt} style={style} onError={() => setDamaged(true)} />;
}
