-- All that a server does in Redis, each function atomically. ARGV is a function's name, then its arguments.
-- Redis rolls nothing back, so a function reads and checks everything before its first write.

local FORMAT = 'hangman:format'
local ROOM = 'hangman:room:' -- and a code: a hash of uid, version, body, card and words
local HISTORY = 'hangman:history:' -- and a code: a list of records
local ROOMS = 'hangman:rooms' -- the codes, oldest first
local LEADERS = 'hangman:leaders' -- a player's key to a row
local RANKING = 'hangman:ranking' -- the players' keys, best first
local RESULTS = 'hangman:results:' -- and a player's key: a list
local ATTEMPTS = 'hangman:attempts:' -- and a player's key: 'DATE PACK' to 'MOVES BODY'
local PLAYERS = 'hangman:players' -- the players' keys, longest unseen first
local CLOCK = 'hangman:clock' -- how far the rooms' time is ahead of Redis's
local SERVERS = 'hangman:servers' -- a server's id to the time of its last heartbeat

local CLOCK_SLACK_MS = 50

local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function last_score(key)
  return tonumber(redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2] or 0)
end

local function row_after(result, earlier)
  local stored = redis.call('HGET', LEADERS, result.key)
  local row = earlier or stored and cjson.decode(stored)
  row = row or { score = 0, played = 0, wins = 0, streak = 0, best_streak = 0 }
  row.name = result.name
  row.score = row.score + result.points
  row.played = row.played + 1
  row.wins = row.wins + (result.won and 1 or 0)
  row.streak = result.won and row.streak + 1 or 0
  row.best_streak = math.max(row.best_streak, row.streak)
  return row
end

-- Over maxmemory, Redis refuses a script's first write if it could add data, and no later one. This one adds none.
local function pass_maxmemory()
  redis.call('ZREM', SERVERS, '')
end

local function append(key, body, kept)
  redis.call('RPUSH', key, body)
  redis.call('LTRIM', key, -kept, -1)
end

local function remove_row(player)
  redis.call('DEL', RESULTS .. player)
  redis.call('ZREM', RANKING, player)
  return redis.call('HDEL', LEADERS, player)
end

-- Moves a player to the end of the queue for being forgotten.
local function see(player, kept)
  if redis.call('ZADD', PLAYERS, last_score(PLAYERS) + 1, player) == 0 then
    return
  end
  -- Two for each newcomer, so that a store from before the bound shrinks to it.
  local too_many = math.min(2, redis.call('ZCARD', PLAYERS) - kept.players)
  for _, unseen in ipairs(too_many > 0 and redis.call('ZRANGE', PLAYERS, 0, kept.leaders + 1) or {}) do
    if too_many > 0 and (redis.call('ZRANK', RANKING, unseen) or kept.leaders) >= kept.leaders then
      remove_row(unseen)
      redis.call('DEL', ATTEMPTS .. unseen)
      redis.call('ZREM', PLAYERS, unseen)
      too_many = too_many - 1
    end
  end
end

local function is_outdated(attempt)
  local stored = redis.call('HGET', ATTEMPTS .. attempt.key, attempt.day)
  return stored and tonumber(string.match(stored, '^%d+')) >= attempt.moves
end

local function keep_attempt(attempt, kept)
  local key = ATTEMPTS .. attempt.key
  redis.call('HSET', key, attempt.day, attempt.moves .. ' ' .. attempt.body)
  if redis.call('HLEN', key) > kept.attempts then
    local days = redis.call('HKEYS', key)
    table.sort(days)
    redis.call('HDEL', key, days[1])
  end
  see(attempt.key, kept)
end

local calls = {}

-- Makes or upgrades the store, and returns its format.
function calls.format(ours)
  local found = redis.call('GET', FORMAT)
  if found and found ~= '1' then
    return found
  end
  pass_maxmemory()
  redis.call('ZUNIONSTORE', PLAYERS, 1, RANKING, 'WEIGHTS', -1)
  redis.call('SET', FORMAT, ours)
  return ours
end

-- `reached` is the rooms' time as that server has it, or 0. It never goes back, even if Redis's clock does.
function calls.heartbeat(server, format, life_ms, reached)
  if redis.call('GET', FORMAT) ~= format then
    return redis.error_reply('ERR its data was erased or upgraded')
  end
  local probe = redis.pcall('SET', FORMAT, format, 'NX')
  local refusal = probe and probe.err or ''
  pass_maxmemory()
  local own_now = now_ms()
  local now = own_now + (redis.call('GET', CLOCK) or 0)
  if tonumber(reached) > now + CLOCK_SLACK_MS then
    now = tonumber(reached)
    redis.call('SET', CLOCK, now - own_now)
  end
  -- If nobody has been heard of late, it was Redis that was away, and all get a whole life to come back.
  local was_away = now - last_score(SERVERS) > life_ms / 2
  for _, each in ipairs(was_away and redis.call('ZRANGE', SERVERS, 0, -1) or {}) do
    redis.call('ZADD', SERVERS, now, each)
  end
  redis.call('ZADD', SERVERS, now, server)
  redis.call('ZREMRANGEBYSCORE', SERVERS, '-inf', now - life_ms)
  return { own_now, now, refusal, redis.call('ZRANGE', SERVERS, 0, -1) }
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

-- A new room has no `old_version`, and one to be deleted has no `card`. Most moves have no `words` and no `rest`.
-- Returns 1, or 0 if the room has changed, or -1 if the attempt has.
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
  if rest.attempt and is_outdated(rest.attempt) then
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
  if rest.attempt then
    keep_attempt(rest.attempt, rest.kept)
  end
  for _, result in ipairs(rest.results) do
    local player, row = result.key, rows[result.key]
    redis.call('HSET', LEADERS, player, cjson.encode(row))
    redis.call('ZADD', RANKING, -row.score, player)
    append(RESULTS .. player, result.body, rest.kept.results)
    see(player, rest.kept)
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
  local above = redis.call('ZRANK', RANKING, player)
  local rank = above and ',"rank":' .. (above + 1) or ''
  return '{"rows":[' .. table.concat(rows, ',') .. '],"you":' .. own .. rank .. '}'
end

function calls.history(code, most)
  return most == '0' and {} or redis.call('LRANGE', HISTORY .. code, -most, -1)
end

function calls.results(player)
  return redis.call('LRANGE', RESULTS .. player, 0, -1)
end

function calls.attempts(player)
  return redis.call('HVALS', ATTEMPTS .. player)
end

function calls.some_rows(cursor)
  return redis.call('HSCAN', LEADERS, cursor, 'COUNT', 500)
end

function calls.remove_row(player)
  return remove_row(player)
end

return calls[ARGV[1]](unpack(ARGV, 2))
