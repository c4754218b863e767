-- What is kept of each challenge: its words, each player's run, and their first try at each word.

local CHALLENGE = 'hangman:challenge:' -- and a code: a hash of body, version, owner and address
local RUNS = 'hangman:runs:' -- and a code: an identity to 'VERSION BODY'
local FIRST_TRIES = 'hangman:first_tries:' -- and CODE:IDENTITY: a list
local CHALLENGES = 'hangman:challenges' -- the codes, by the time until which each is kept
local OWNED = 'hangman:challenges:of:' -- and an identity: its codes, oldest first
local SENT_FROM = 'hangman:challenges:from:' -- and an address: a set of codes

local function has_version(code, version)
  return tonumber(redis.call('HGET', CHALLENGE .. code, 'version') or -1) == tonumber(version)
end

local function stored_version(run)
  return tonumber(string.match(redis.call('HGET', RUNS .. run.challenge, run.key) or '0', '^%d+'))
end

local function is_next(run)
  return stored_version(run) == run.version - 1 and (run.version > 1 or has_version(run.challenge, run.number - 1))
end

local function keep_run(run)
  redis.call('HSET', RUNS .. run.challenge, run.key, run.version .. ' ' .. run.body)
  if run.version == 1 then
    redis.call('HINCRBY', CHALLENGE .. run.challenge, 'version', 1)
  end
  if run.first_try then
    redis.call('RPUSH', FIRST_TRIES .. run.challenge .. ':' .. run.key, run.first_try)
  end
end

local function drop_run(run)
  if stored_version(run) == run.version then
    redis.call('HDEL', RUNS .. run.challenge, run.key)
  end
end

function calls.add_challenge(code, owner, address, kept_until, body, of_owner, of_address, of_server)
  if redis.call('ZCARD', OWNED .. owner) >= tonumber(of_owner) then
    return 'of_owner'
  elseif redis.call('SCARD', SENT_FROM .. address) >= tonumber(of_address) then
    return 'of_address'
  elseif redis.call('ZCARD', CHALLENGES) >= tonumber(of_server) then
    return 'of_server'
  elseif redis.call('EXISTS', CHALLENGE .. code) == 1 then
    return 'code_taken'
  end
  redis.call('HSET', CHALLENGE .. code, 'body', body, 'version', 0, 'owner', owner, 'address', address)
  redis.call('ZADD', CHALLENGES, kept_until, code)
  redis.call('ZADD', OWNED .. owner, last_score(OWNED .. owner) + 1, code)
  redis.call('SADD', SENT_FROM .. address, code)
  return 'added'
end

function calls.challenge(code)
  local body, version = unpack(redis.call('HMGET', CHALLENGE .. code, 'body', 'version'))
  return body and { body, version, table.concat(redis.call('HVALS', RUNS .. code), '\n') }
end

function calls.challenges_of(owner)
  return redis.call('ZRANGE', OWNED .. owner, 0, -1, 'REV')
end

function calls.challenge_to_delete(calendar_ms)
  return redis.call('ZRANGE', CHALLENGES, '-inf', calendar_ms, 'BYSCORE', 'LIMIT', 0, 1)[1] or false
end

function calls.first_tries(code, player)
  return table.concat(redis.call('LRANGE', FIRST_TRIES .. code .. ':' .. player, 0, -1), '\n')
end

-- Returns 1, or 0 if the challenge or one of the runs has changed.
function calls.change_runs(code, version, runs)
  runs = cjson.decode(runs)
  for _, run in ipairs(runs) do
    if not (has_version(code, version) and is_next(run)) then
      return 0
    end
  end
  for _, run in ipairs(runs) do
    keep_run(run)
  end
  redis.call('HINCRBY', CHALLENGE .. code, 'version', 1)
  return 1
end

function calls.delete_challenge(code)
  local owner, address = unpack(redis.call('HMGET', CHALLENGE .. code, 'owner', 'address'))
  for _, player in ipairs(redis.call('HKEYS', RUNS .. code)) do
    redis.call('DEL', FIRST_TRIES .. code .. ':' .. player)
  end
  redis.call('DEL', CHALLENGE .. code, RUNS .. code)
  redis.call('ZREM', CHALLENGES, code)
  redis.call('ZREM', OWNED .. (owner or ''), code)
  redis.call('SREM', SENT_FROM .. (address or ''), code)
  return 1
end
