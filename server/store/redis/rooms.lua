-- The rooms, and the commit that changes one together with all that its step brings.

local ROOM = 'hangman:room:' -- and a code: a hash of uid, version, body, card and words
local HISTORY = 'hangman:history:' -- and a code: a list of records
local ROOMS = 'hangman:rooms' -- the codes, oldest first

function calls.read(code, field)
  return redis.call('HGET', ROOM .. code, field)
end

function calls.cards()
  local cards = {}
  for _, code in ipairs(redis.call('ZRANGE', ROOMS, 0, -1)) do
    cards[#cards + 1] = code .. ' ' .. (redis.call('HGET', ROOM .. code, 'card') or '')
  end
  return table.concat(cards, '\n')
end

-- A new room has no `old_version`, and one to be deleted has no `card`. Most moves have no `words` and no `rest`.
-- Returns 1, or 0 if the room has changed, or -1 if its run has.
function calls.commit(server, channels, deadline, code, uid, old_version, version, body, card, words, rest)
  if now_ms() >= tonumber(deadline) then
    -- The server has given up and refused the move, so it must not happen now.
    return redis.error_reply('ERR it answered too late')
  end
  local key, is_new = ROOM .. code, old_version == ''
  local stored_uid, stored_version, stored_card = unpack(redis.call('HMGET', key, 'uid', 'version', 'card'))
  if (is_new and stored_uid) or (not is_new and (stored_uid ~= uid or stored_version ~= old_version)) then
    return 0
  end
  rest = rest ~= '' and cjson.decode(rest) or { results = {} }
  if (rest.daily_run and is_outdated(rest.daily_run)) or (rest.run and not is_next(rest.run)) then
    return -1
  end
  local rows = {}
  for _, result in ipairs(rest.results) do
    rows[result.key] = row_after(result, rows[result.key])
  end

  if rest.is_deserted then
    pass_maxmemory() -- or it would never expire, and a full Redis would stay full
  end
  if card == '' then
    redis.call('DEL', key, HISTORY .. code)
    redis.call('ZREM', ROOMS, code)
  else
    redis.call('HSET', key, 'uid', uid, 'version', version, 'body', body)
    if card ~= stored_card then
      redis.call('HSET', key, 'card', card)
    end
    if words == '{}' then
      redis.call('HDEL', key, 'words')
    elseif words ~= '' then
      redis.call('HSET', key, 'words', words)
    end
    if rest.record then
      append(HISTORY .. code, rest.record, rest.kept.records)
    end
    if is_new then
      redis.call('ZADD', ROOMS, last_score(ROOMS) + 1, code)
    end
  end
  if rest.daily_run then
    keep_daily_run(rest.daily_run, rest.now, rest.kept)
  elseif rest.run then
    keep_run(rest.run)
  elseif rest.unplayed_run then
    drop_run(rest.unplayed_run)
  end
  for _, result in ipairs(rest.results) do
    add_result(result, rows[result.key], rest.now, rest.kept)
  end

  local from = server .. ' ' .. code .. ' '
  if card ~= stored_card then
    redis.call('PUBLISH', channels .. 'cards', 'card ' .. from .. card)
  end
  redis.call('PUBLISH', channels .. 'room:' .. code, 'room ' .. from .. body)
  return 1
end

function calls.history(code, most)
  return most == '0' and {} or redis.call('LRANGE', HISTORY .. code, -most, -1)
end
