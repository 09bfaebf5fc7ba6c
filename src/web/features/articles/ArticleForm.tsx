import type { ReactNode } from 'react';
import { type ArticleKind, articleDetails, articleRoutes, PRIORITY_LABELS } from '../../../contract/articles.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { CheckboxesField, CheckboxField, RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { MarkdownField } from '../../ui/form/MarkdownField.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';

export type Article = RouteAnswer<typeof articleRoutes.list>['docs'][number];

export function ArticleForm({
  kind,
  article,
  onDone,
}: {
  kind: ArticleKind;
  article?: Article;
  onDone(): void;
}): ReactNode {
  const form = useApiForm({
    schema: articleDetails,
    defaults: {
      countries: [],
      isPublished: false,
      ...article,
      kind,
      sortingPriority: String(article?.sortingPriority ?? 2) as '2',
    },
    submit: (body) =>
      article ? api(articleRoutes.update, { params: { id: article.id }, body }) : api(articleRoutes.create, { body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save">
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
      <CheckboxesField
        name="countries"
        label="Countries"
        description="If you choose none, it is shown in every country"
        options={countryOptions(useApi(siteRoutes.countries, {}).data)}
      />
      <RadioField name="sortingPriority" label="Priority" options={PRIORITY_LABELS} />
      <CheckboxField
        name="isPublished"
        label="Published"
        description="Otherwise it is a draft, which suppliers do not see"
      />
    </Form>
  );
}
