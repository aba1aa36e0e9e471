-- The digest that the log holds of a row. Nulls are left out, so a new column that may be null changes
-- no digest. The site's secret key keeps a reader of the log from testing guesses at a PIN or a password.
CREATE FUNCTION row_digest(site_key text, fields jsonb) RETURNS text LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
  RETURN (
    SELECT left(encode(sha256(convert_to(site_key || jsonb_object_agg(key, value)::text, 'UTF8')), 'hex'), 32)
    FROM jsonb_each(fields) WHERE value <> 'null'
  );
END
$$;
