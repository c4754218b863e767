-- All that a server does in Redis, each function atomically. ARGV is a function's name, then its arguments.
-- Redis rolls nothing back, so a function reads and checks everything before its first write.

local FORMAT = 'hangman:format'
local ROOM = 'hangman:room:' -- and a code: a hash of uid, version, body, card and words
local ROOMS = 'hangman:rooms' -- the codes, oldest first
local LEADERS = 'hangman:leaders' -- a player's key to a row
local RANKING = 'hangman:ranking' -- the players' keys, best first
local SERVERS = 'hangman:servers' -- a server's id to the time of its last heartbeat

local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function last_score(key)
  return tonumber(redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2] or 0)
end

local function row_after(result)
  local stored = redis.call('HGET', LEADERS, result.key)
  local row = stored and cjson.decode(stored) or { score = 0, played = 0, wins = 0, streak = 0, best_streak = 0 }
  row.name = result.name
  row.score = row.score + result.points
  row.played = row.played + 1
  row.wins = row.wins + (result.won and 1 or 0)
  row.streak = result.won and row.streak + 1 or 0
  row.best_streak = math.max(row.best_streak, row.streak)
  return row
end

local calls = {}

function calls.format(ours)
  redis.call('SET', FORMAT, ours, 'NX')
  return redis.call('GET', FORMAT)
end

function calls.heartbeat(server, format, life_ms)
  if redis.call('GET', FORMAT) ~= format then
    return redis.error_reply('ERR its data was erased or upgraded')
  end
  local now = now_ms()
  -- If nobody has been heard of late, it was Redis that was away, and all get a whole life to come back.
  local was_away = now - last_score(SERVERS) > life_ms / 2
  for _, each in ipairs(was_away and redis.call('ZRANGE', SERVERS, 0, -1) or {}) do
    redis.call('ZADD', SERVERS, now, each)
  end
  redis.call('ZADD', SERVERS, now, server)
  redis.call('ZREMRANGEBYSCORE', SERVERS, '-inf', now - life_ms)
  return { now, redis.call('ZRANGE', SERVERS, 0, -1) }
end

function calls.leave(server)
  return redis.call('ZREM', SERVERS, server)
end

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

-- A new room has no `old_version`, and one to be deleted has no `card`.
function calls.commit(server, channels, deadline, code, uid, old_version, version, body, card, words, results)
  if now_ms() >= tonumber(deadline) then
    -- The server has given up and refused the move, so it must not happen now.
    return redis.error_reply('ERR it answered too late')
  end
  local key, is_new = ROOM .. code, old_version == ''
  local stored_uid, stored_version, stored_card = unpack(redis.call('HMGET', key, 'uid', 'version', 'card'))
  if (is_new and stored_uid) or (not is_new and (stored_uid ~= uid or stored_version ~= old_version)) then
    return 0
  end
  local rows = {}
  for _, result in ipairs(cjson.decode(results)) do
    rows[result.key] = row_after(result)
  end

  if card == '' then
    redis.call('DEL', key)
    redis.call('ZREM', ROOMS, code)
  else
    redis.call('HSET', key, 'uid', uid, 'version', version, 'body', body)
    if card ~= stored_card then
      redis.call('HSET', key, 'card', card)
    end
    if words ~= '' then
      redis.call('HSET', key, 'words', words)
    end
    if is_new then
      redis.call('ZADD', ROOMS, last_score(ROOMS) + 1, code)
    end
  end
  for player, row in pairs(rows) do
    redis.call('HSET', LEADERS, player, cjson.encode(row))
    redis.call('ZADD', RANKING, -row.score, player)
  end

  local from = server .. ' ' .. code .. ' '
  if card ~= stored_card then
    redis.call('PUBLISH', channels .. 'cards', 'card ' .. from .. card)
  end
  redis.call('PUBLISH', channels .. 'room:' .. code, 'room ' .. from .. body)
  return 1
end

function calls.leaders(most, player)
  local best = redis.call('ZRANGE', RANKING, 0, most - 1)
  local rows = #best > 0 and redis.call('HMGET', LEADERS, unpack(best)) or {}
  local own = redis.call('HGET', LEADERS, player) or 'null'
  return '{"rows":[' .. table.concat(rows, ',') .. '],"you":' .. own .. '}'
end

return calls[ARGV[1]](unpack(ARGV, 2))
