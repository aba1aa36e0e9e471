-- A round that has only been skipped gives its window back when the skip is undone.
UPDATE "rounds" AS "r" SET "round" = "round" || '{"unwalked": true}'
WHERE "round" ? 'skipped'
  AND NOT EXISTS (SELECT FROM "answers" WHERE "site_id" = "r"."site_id" AND "round_id" = "r"."id")
  AND NOT EXISTS (
    SELECT FROM "round_entries"
    WHERE "site_id" = "r"."site_id" AND "round_id" = "r"."id" AND "entry"->>'kind' IN ('sign', 'comment', 'scan')
  );
