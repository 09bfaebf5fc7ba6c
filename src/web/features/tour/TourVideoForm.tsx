import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { api } from '../../api/client.ts';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';

export function TourVideoForm(): ReactNode {
  const route = documentRoutes.replaceVideo;
  const form = useApiForm({ schema: route.body, defaults: { captions: '' }, submit: (body) => api(route, { body }) });
  if (form.done) return <Notice tone="good">The home page now shows your video.</Notice>;
  return (
    <Form form={form} submitLabel="Replace the video">
      <FileField
        name="file"
        label="Video"
        description="WebM or MP4, up to 20 MB"
        accept="video/webm,video/mp4"
        required
      />
      <LongTextField
        name="captions"
        label="Captions"
        description="Paste the content of a WebVTT file"
        rows={6}
        required
      />
    </Form>
  );
}
