CREATE INDEX "tasks_unseen_mismatch" ON "tasks" USING btree ("site_id") WHERE task @? '$.mismatches[*] ? (!exists(@.seen))';--> statement-breakpoint
DROP TRIGGER only_advances ON commands;--> statement-breakpoint
-- As before, except that a command can pass to another execution until it is delivered.
CREATE TRIGGER only_advances BEFORE UPDATE ON commands FOR EACH ROW WHEN (
  (NEW.site_id, NEW.id, NEW.task_id, NEW.snapshot, NEW.authorised_by, NEW.authorised_at_ms)
    <> (OLD.site_id, OLD.id, OLD.task_id, OLD.snapshot, OLD.authorised_by, OLD.authorised_at_ms)
  OR NEW.deliveries < OLD.deliveries
  OR OLD.withdrawn_at_ms IS NOT NULL
  OR (OLD.sha256 IS NOT NULL AND NEW.execution_id IS DISTINCT FROM OLD.execution_id)
  OR (OLD.sha256 IS NOT NULL AND NEW.sha256 IS DISTINCT FROM OLD.sha256)
  OR (OLD.delivered_at_ms IS NOT NULL AND NEW.delivered_at_ms IS DISTINCT FROM OLD.delivered_at_ms)
  OR (OLD.acknowledged_at_ms IS NOT NULL AND NEW.acknowledged_at_ms IS DISTINCT FROM OLD.acknowledged_at_ms)
) EXECUTE FUNCTION refuse_change();
