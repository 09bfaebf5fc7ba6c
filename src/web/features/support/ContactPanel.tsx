import { Anchor, Box } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Loading } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';

const ContactForm = lazy(() => import('./ContactForm.tsx'));

/** The sign-in page's script must stay small, so the form loads only when the user scrolls to it or asks for it. */
export function ContactPanel(): ReactNode {
  const { ref, entry } = useIntersection({ rootMargin: '300px' });
  const [wanted, setWanted] = useState(false);
  if (entry?.isIntersecting && !wanted) setWanted(true);
  return (
    <Panel
      id="contact"
      title="Leave Us a Message"
      lead="You do not need an account to contact us. Fields marked with * are required."
    >
      <Box ref={ref} mih={wanted ? undefined : 520}>
        {wanted ? (
          <Suspense fallback={<Loading />}>
            <ContactForm />
          </Suspense>
        ) : (
          <Anchor component="button" onClick={() => setWanted(true)}>
            Show the form
          </Anchor>
        )}
      </Box>
    </Panel>
  );
}
