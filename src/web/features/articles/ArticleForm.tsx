import type { ReactNode } from 'react';
import { type ArticleKind, articleDetails, articleRoutes, PRIORITY_LABELS } from '../../../contract/articles.ts';
import type { ApiError } from '../../../contract/errors.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { CheckboxField, RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { MarkdownField } from '../../ui/form/MarkdownField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';
import { CountriesField } from '../site/CountriesField.tsx';

export type Article = RouteAnswer<typeof articleRoutes.list>['docs'][number];

const DELETED = {
  title: 'This item was deleted after you opened it',
  text: 'Your text is still here. You can save it as a new item.',
};

const isNotFound = (error: ApiError | null | undefined): boolean => error?.body?.statusCode === 404;

/** Edits the item of `row`, or writes a new one. */
export function ArticleForm({ kind, row, onDone }: { kind: ArticleKind; row?: Article; onDone(): void }): ReactNode {
  const params = { id: row?.id ?? '' };
  // The form follows the item itself, because a colleague's change can take its row off the list's page.
  const stored = useApi(articleRoutes.one, { params }, { enabled: Boolean(row), initialData: row, gcTime: 0 });
  const article = stored.data;
  const form = useApiForm({
    schema: articleDetails,
    defaults: {
      kind,
      title: article?.title ?? '',
      category: article?.category ?? '',
      content: article?.content ?? '',
      countries: article?.countries ?? [],
      sortingPriority: String(article?.sortingPriority ?? 2) as '2',
      isPublished: article?.isPublished ?? false,
    },
    revision: article?.revision,
    submit: (body, revision): Promise<unknown> =>
      article && !isDeleted
        ? api(articleRoutes.update, { params, body: { ...body, revision } })
        : api(articleRoutes.create, { body }),
    onDone,
  });
  const isDeleted: boolean = isNotFound(stored.error) || isNotFound(form.failure);
  return (
    <Form
      form={form}
      submitLabel={isDeleted ? 'Save as a new item' : 'Save'}
      explain={(failure) => (isNotFound(failure) ? DELETED : undefined)}
    >
      {isDeleted && !isNotFound(form.failure) && (
        <Notice tone="warn" title={DELETED.title}>
          {DELETED.text}
        </Notice>
      )}
      <TextField name="title" label="Title" required />
      {kind === 'FAQ' && (
        <TextField
          name="category"
          label="Category"
          description="Answers with the same category are listed together"
          required
        />
      )}
      <MarkdownField name="content" label="Text" description="In Markdown" rows={9} />
      <CountriesField />
      <RadioField name="sortingPriority" label="Priority" options={PRIORITY_LABELS} />
      <CheckboxField
        name="isPublished"
        label="Published"
        description="Otherwise it is a draft, which suppliers do not see"
      />
    </Form>
  );
}
